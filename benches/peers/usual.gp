\\ What a PARI/GP user would write: the rounding loop, and the mex over all moves.

f(k) = my(n = k); forstep(m = k - 1, 2, -1, n += (-n) % m); n;

bfile(terms) = for(k = 1, terms, print(k, " ", f(k)));

report(v) = print("max ", vecmax(v), "\nzeros ", #select(t -> t == 0, v), "\nsum ", vecsum(v));

\\ The antidiagonals lead out of the square, so each row is one cell longer than the next.
queens(n) =
{
  my(T = matrix(2 * n - 1, n), seen = vectorsmall(8 * n), stamp = 0, v);
  for(y = 1, n, for(x = 1, 2 * n - y,
    stamp++;
    for(i = 1, x - 1, seen[T[x - i, y] + 1] = stamp);
    for(i = 1, y - 1, seen[T[x, y - i] + 1] = stamp; seen[T[x + i, y - i] + 1] = stamp);
    for(i = 1, min(x, y) - 1, seen[T[x - i, y - i] + 1] = stamp);
    v = 0;
    while(seen[v + 1] == stamp, v++);
    T[x, y] = v));
  report(concat(Vec(T[1..n, ])));
}

summary(rules, n) =
{
  my(T = matrix(n, n), seen = vectorsmall(2 * n + 1), stamp = 0, v);
  for(y = 1, n, for(x = 1, n,
    stamp++;
    foreach(rules, r,
      my(steps = min(if(r[1], (x - 1) \ r[1], n), if(r[2], (y - 1) \ r[2], n)));
      for(i = 1, steps, seen[T[x - i * r[1], y - i * r[2]] + 1] = stamp));
    v = 0;
    while(seen[v + 1] == stamp, v++);
    T[x, y] = v));
  report(concat(Vec(T)));
}

\\ The queens on the square spiral, with each line's values as the bits of one integer.
spiral(radius) =
{
  my(seen = matrix(4, 4 * radius + 1), z = 0, step = 1, values = List(), mid = 2 * radius + 1);
  for(n = 0, (2 * radius + 1)^2 - 1,
    my(x = real(z), y = imag(z), at = [mid + x, mid + y, mid + x + y, mid + x - y], taken = 0, v);
    for(r = 1, 4, taken = bitor(taken, seen[r, at[r]]));
    v = valuation(taken + 1, 2);
    for(r = 1, 4, seen[r, at[r]] += 1 << v);
    listput(values, v);
    if(n && if(x > 0 && y <= 0, x == 1 - y, abs(x) == abs(y)), step *= I);
    z += step);
  report(Vec(values));
}
