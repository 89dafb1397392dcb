//! The command that a stored picture records still makes it.

use super::stored::copy_of;
use crate::support::Folder;

#[test]
fn stored_heatmaps_are_redrawn_pixel_for_pixel() {
    for (release, name) in [
        ("03c4ed6", "window.png"),
        ("03c4ed6", "four.png"),
        ("419605f", "range.png"),
        ("419605f", "four.png"),
        ("f13a13a", "plain.png"),
    ] {
        let folder = copy_of(release);
        if let Some(colours) = folder.recorded(name, "Colormap") {
            folder.write("colormap.csv", colours);
        }
        let command = command_in(&folder, name);
        folder.ok(command.strip_prefix("nimsieve ").unwrap());
        assert!(folder.picture("figure.png") == folder.picture(name), "{release} {name}");
    }
}

/// A figure may be drawn better, so only the options that it was drawn with are compared.
#[test]
fn stored_figures_are_redrawn_with_all_their_options() {
    let of_419605f =
        ["table.png", "gallery.svg", "row.svg", "passes.svg", "variance.svg", "places.svg"];
    for (release, names) in
        [("419605f", &of_419605f[..]), ("f13a13a", &["board.svg", "labels.svg"])]
    {
        let folder = copy_of(release);
        for name in names {
            let command = command_in(&folder, name);
            folder.ok(command.strip_prefix("nimsieve ").unwrap());
            let redrawn = command.rsplit(' ').next().unwrap();
            assert_eq!(command_in(&folder, redrawn), command);
        }
    }
}

fn command_in(folder: &Folder, name: &str) -> String {
    if name.ends_with(".png") {
        return folder.recorded(name, "Command").unwrap();
    }
    let svg = folder.text(name);
    let (_, rest) = svg.split_once("<metadata id=\"Command\">").unwrap();
    rest.split_once("</metadata>").unwrap().0.into()
}
