//! The ways in which people and programs write each kind of table.

/// Ways to write a grid. Each has the text before the rows, before each row, between cells, after
/// each row, between rows and after all rows. `X` stands for the labels of the columns, and `Y` for
/// the label of a row.
pub const GRIDS: &[[&str; 6]] = &[
    ["", "", ",", "", "\n", "\n"],
    ["# T(x,y)\n", " ", "  ", "", "\n", ""],
    ["", "", ".000e+00 ", ".000e+00", "\n", "\n"],
    ["X\n", "", ",", "", "\n", "\n"],
    [",X\n", "Y,", ",", "", "\n", "\n"],
    ["   X\n", "Y  ", "  ", "", "\n", "\n\n[6 rows x 6 columns]"],
    ["k X\nn\n", "Y ", " ", "", "\n", ""],
    ["Table 2\n\nx/y | X\n----+----\n", " Y | ", " ", ", ...", "\n", "\n ..."],
    ["Array begins:\n", "n=Y: ", ", ", ";", "\n", ""],
    ["|   | X |\n|--:|:--|\n", "| **Y** | ", " | ", " |", "\n", "\n"],
    [
        "\\begin{tabular}{r|*{9}{r}}\n\\toprule\n$n \\backslash k$ & X \\\\ \\cline{2-7}\n",
        "\\textbf{Y} & ",
        " & ",
        " \\\\[2pt]",
        "\n",
        "\n\\end{tabular}",
    ],
    ["$$\\begin{pmatrix}", "", "&", "", "\\\\", "\\end{pmatrix}$$"],
    ["[", "[", " ", "]", "\n ", "]"],
    ["T = np.array([", "[", ".,\n ", ".]", ",\n", "], dtype=float32)"],
    ["grid = [\n", "  (", ", ", "),", "\n", "\n]"],
    ["[", "[np.int64(", "), np.int64(", ")]", ", ", "]"],
    ["", "[", ", ", "]", "\n", "\n"],
    ["In[1]:= Table[g[x, y], {y, 0, 5}]\nOut[1]= {", "{", ", ", "}", ", \\\n>  ", "}"],
    ["[", "array([", ", ", "], dtype=uint8)", ", ", "]"],
    ["\\pmatrix{\n", " ", "&", "\\cr", "\n", "}"],
    ["%3 = [", "", ", ", "", "; ", "]"],
    ["", "", " ", "", "; ", ""],
    ["", "Y | ", " ", "", "\n", "\n  +------\n    X\n  across\n"],
    ["│ │ X │\n╞═╪═╡\n", "│ Y │ ", " │ ", " │", "\n", "\n└─┴─┘"],
    ["", "\"", "\";\"", "\"", "\r\n", ""],
    ["  X\n", "Y ", " ", "", "\n", "\n  X\n"],
    [",X\n", "Y,", ",", "", "\n", "\n,X\n"],
    ["n\\k X\n", "Y ", " ", "", "\n", "\nn\\k X\n"],
];

/// Ways to write a list. Each has the text before the terms, between them and after them.
pub const LISTS: &[[&str; 3]] = &[
    ["", ", ", ""],
    ["", "\n", "\n"],
    ["TERMS = [", ",\n", ",]"],
    ["Out[12]= {", ", ", "}"],
    ["%1 = [", ", ", "]~"],
    ["A130747: ", " ", " ..."],
    ["%I A130747 #7\n%S A130747 ", ",", "\n%N A130747 The 1 name, 2.\n%O A130747 1,3"],
    ["# dump\nA000027 ,1,2,3,\nA130747 ,", ",", ",\nA200000 ,7,"],
    [
        "{\"count\": 1, \"results\": [{\"number\": 130747, \"offset\": \"1,3\", \"data\": \"",
        ",",
        "\"}]}",
    ],
    [
        "Search: 1\nA130747\tA sieve, in 2 words.\n4\n",
        ", ",
        "\n(list; graph; refs)\nOFFSET\t1,3\nCOMMENTS\n1, 2, 3",
    ],
    ["", ",\t", " (list; graph; refs)"],
];

/// A way to write records: the text before the rows, of each row, between rows, and after them. `P`
/// and `Q` stand for the place, and `V` for the value. Last come any flags that it needs.
pub type RecordSpelling = [&'static str; 5];

pub const TERMS: &[RecordSpelling] = &[
    ["", "P V", "\n", "\n", ""],
    ["n,a\n", "P,V", "\n", "", ""],
    ["term;note;index\n", "V;seen 3 times;P", "\n", "", ""],
    ["", "V\tP", "\n", "", "--header a,n"],
    ["", "a(P) = V", ", ", ".", ""],
    ["{", "P: V", ", ", "}", ""],
    ["[", "(P, V)", ",\n", "]", ""],
    ["| n | a(n) |\n|--|--|\n", "| P | **V** |", "\n", "", ""],
    ["\\begin{tabular}{rr}\n$n$ & $a(n)$ \\\\\n", "P & V", " \\\\\n", "\n\\end{tabular}", ""],
    ["[", "{\"n\": P, \"a\": V}", ",\n", "]", ""],
];

/// Ways to write a table of f(k). `Q` is k²/f(k) as a double.
pub const RATIOS: &[RecordSpelling] = &[
    ["k,f\n", "P,V", "\n", "", ""],
    ["k,f,ratio\n", "P,V,Q", "\n", "", ""],
    ["ratio  f(k)  k\n", "Q  V  P", "\n", "", ""],
    ["{\"command\":\"pi\",\"rows\":[", "{\"k\":\"P\",\"f\":\"V\",\"ratio\":Q}", ",", "]}", ""],
];

pub const CELLS: &[RecordSpelling] = &[
    ["x,y,grundy\n", "P,Q,V", "\n", "", ""],
    ["sg;y;x\n", "V;Q;P", "\n", "", ""],
    ["x,y,mex\n", "P,Q,V", "\n", "", ""],
    ["", "P Q V", "\n", "", "--header x,y,value"],
    ["", "V,P,Q", "\n", "", "--header value,x,y"],
    ["", "y=Q x=P V", "\n", "", ""],
    ["", "T(P,Q) = V", "\n", "", ""],
    ["{", "(P, Q): V", ", ", "}", ""],
];

pub const POSITIONS: &[RecordSpelling] = &[
    ["x,y\n", "P,V", "\n", "", ""],
    ["y x note\n", "V P 7", "\n", "", ""],
    ["", "P V", "\n", "", "--zeros"],
    ["", "(P,V)", " ", "", ""],
    ["{", "{P, V}", ", ", "}", ""],
];

/// Ways to write a table whose header runs down the first column. Each has the text before the
/// lines, before the indices, before the terms, between cells, after each line, and after all.
pub const ACROSS: &[[&str; 6]] = &[
    ["", "n,", "a,", ",", "\n", ""],
    ["Table 3\n", "n     ", "a(n)  ", " ", "\n", ""],
    ["", "| n | ", "| a(n) | ", " | ", " |\n", ""],
    ["\\begin{tabular}{r|*{9}{r}}\n", "$n$ & ", "$a_n$ & ", " & ", " \\\\\n", "\\end{tabular}"],
];
