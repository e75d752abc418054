//! Maps as SVG and PNG.

use bv2_map::{Map, MapLibrary};

/// The blue flag is at the top left, and the red one at the bottom right.
fn yard() -> Map {
    Map::from_text(
        "author: Ada
         [grid]
         # # # # # # # # #
         # B . . . . . . #
         # . . 1 1 . 2 . #
         # . . 1 . . . . #
         # * . . . . . R #
         # # # # # # # # #",
    )
    .unwrap()
}

#[test]
fn the_svg_is_measured_in_cells_with_y_upwards() {
    let svg = yard().to_svg();
    assert!(svg.contains(r#"viewBox="0 0 9 6""#) && svg.contains("matrix(1 0 0 -1 0 6)"), "{svg}");
}

#[test]
fn neighbouring_walls_share_one_outline() {
    let svg = yard().to_svg();
    assert!(svg.contains("M4 2V3H5V4H3V2z"), "{svg}");
}

#[test]
fn the_svg_holds_only_shapes() {
    let svg = yard().to_svg();
    for tag in svg.split('<').skip(1) {
        let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap();
        assert!(["svg", "g", "path", "filter", "feGaussianBlur"].contains(&name), "{tag}");
    }
    assert!(["style", "href", " on", "Ada"].iter().all(|word| !svg.contains(word)), "{svg}");
}

#[test]
fn built_in_maps_make_small_svgs() {
    for file in MapLibrary::built_in().iter() {
        let bytes = file.map().to_svg().len();
        assert!(bytes < 24_000, "{file:?} takes {bytes} bytes");
    }
}

#[cfg(feature = "png")]
#[test]
fn the_png_shows_pods_spawn_points_and_heights_where_they_are() {
    let image = tiny_skia::Pixmap::decode_png(&yard().to_png()).unwrap();
    let colour_at = |x: f32, y: f32| {
        let pixel = image.pixel((x * 32.0) as u32, ((6.0 - y) * 32.0) as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    };

    assert_eq!((image.width(), image.height()), (9 * 32, 6 * 32));
    assert!(matches!(colour_at(1.7, 4.2), [..100, _, 200..=255]), "the blue pod");
    assert!(matches!(colour_at(7.7, 1.2), [200..=255, _, ..100]), "the red pod");
    assert_eq!(colour_at(1.5, 1.5), [255; 3], "the spawn point");
    let walls = [colour_at(3.5, 3.5), colour_at(6.5, 3.5), colour_at(0.5, 2.5)];
    assert!(walls.is_sorted_by(|low, tall| low > tall), "taller is darker: {walls:?}");
}
