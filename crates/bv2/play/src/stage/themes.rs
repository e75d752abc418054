//! What each theme is made of. Floors are calm and of middle tone, so that babos and shots stand out.

use bv2_map::Theme;

use super::materials::Material;
use super::materials::Pattern::*;
use super::weather::Sky;

#[derive(Debug, Clone, Copy)]
pub struct Decor {
    pub floor: Material,
    pub dirt: Material,
    /// The sides and the tops of walls.
    pub side: Material,
    pub cap: Material,
    /// What lies around the map.
    pub sea: Material,
    /// The colour of the walls' upper edges.
    pub trim: u32,
    pub sky: Sky,
}

const WATER: Material = Material(Waves, 0x1f7fa8, 0x8fe0e8);
const LAGOON: Material = Material(Waves, 0x14a5b0, 0xc2f7e6);
const HARBOUR: Material = Material(Waves, 0x16324a, 0x3f7391);
const FLOES: Material = Material(Cracks(3), 0xa9cfe6, 0x1d5a8c);
const MAGMA: Material = Material(Waves, 0xc2300a, 0xffd24a);
const DESERT: Material = Material(Dunes, 0xc98f52, 0xa86c3a);
const VOID: Material = Material(Circuits(2), 0x0b1220, 0x27628c);
const CLOUDS: Material = Material(Drifts, 0xf2e9ff, 0x9fb4ee);

#[rustfmt::skip]
pub fn decor(theme: Theme) -> Decor {
    let of = |[floor, dirt, side, cap]: [(_, u32, u32); 4], sea, trim, sky| {
        let [floor, dirt, side, cap] = [floor, dirt, side, cap].map(|(p, a, b)| Material(p, a, b));
        Decor { floor, dirt, side, cap, sea, trim, sky }
    };
    match theme {
        Theme::Grass => of([(Lawn, 0x4f8f3a, 0x7db84c), (Earth, 0x8f7446, 0xb39a62),
            (Bricks(6, 12), 0xb5a88c, 0x948a76), (Cobbles(8), 0xddd4bc, 0xbfb69e)], WATER, 0xfffbe8, Sky::Leaves),
        Theme::Snow => of([(Drifts, 0xd3e0ee, 0xaec4de), (Cracks(5), 0x62b0db, 0xe8f8ff),
            (Bricks(4, 8), 0x5f86b0, 0x7fa8cc), (Bricks(4, 8), 0x5a88bd, 0x4a74a8)], FLOES, 0xffffff, Sky::Snow),
        Theme::Sand => of([(Dunes, 0xe3c488, 0xcda768), (Cobbles(10), 0xbf9862, 0xab8354),
            (Bricks(5, 10), 0xd18f5a, 0xb87446), (Tiles(8), 0xc9714a, 0xb55f3e)], DESERT, 0xffe2b0, Sky::Dust),
        Theme::City => of([(Tiles(4), 0x9a9da3, 0x8a8e96), (Earth, 0x5c6068, 0x70737a),
            (Bricks(10, 20), 0xb85c42, 0x8f4636), (Tiles(4), 0x565b69, 0x4a4f5c)], HARBOUR, 0xf0e4d0, Sky::Clear),
        Theme::Modern => of([(Checks(4), 0xc9d0d6, 0xbac3cb), (Tiles(8), 0x93a6b3, 0x9fb1bd),
            (Plates, 0x3f8f9c, 0x357d8c), (Tiles(4), 0x24485c, 0x1f3f52)], VOID, 0x7ff5ec, Sky::Clear),
        Theme::Lava => of([(Cobbles(6), 0x5e5054, 0x4c4147), (Cracks(6), 0x33262a, 0xff7a1f),
            (Bricks(5, 10), 0x7a5148, 0x5c3f3c), (Cracks(4), 0x272027, 0xb8401a)], MAGMA, 0xff9440, Sky::Embers),
        Theme::Animal => of([(Earth, 0x9c9a58, 0x7f8a48), (Lawn, 0x4f7038, 0x6b8a42),
            (Planks, 0x8a5c38, 0x6b4428), (Spots, 0xf0c674, 0x7a431f)], WATER, 0xffe9b8, Sky::Leaves),
        Theme::Orange => of([(Checks(4), 0xb8b5b0, 0xaaa7a3), (Tiles(16), 0x8a8885, 0x94918d),
            (Tiles(8), 0xf08a24, 0xe07a1c), (Tiles(4), 0xff9e33, 0xf5922b)], VOID, 0xfff0d6, Sky::Clear),
        Theme::Core => of([(Plates, 0x46535f, 0x3c4855), (Circuits(8), 0x1c3340, 0x2fe0d0),
            (Plates, 0x66798c, 0x566a7d), (Circuits(4), 0x141c29, 0x2b9fd9)], VOID, 0x5cf2ff, Sky::Motes),
        Theme::Frozen => of([(Cracks(4), 0x8cc2de, 0xe4f6ff), (Drifts, 0xe4f0f8, 0xc4dcee),
            (Cracks(6), 0x3f86bf, 0xb8e6ff), (Cobbles(5), 0x4f8fc7, 0x6aa8d9)], HARBOUR, 0xf0fcff, Sky::Snow),
        Theme::Grain => of([(Lawn, 0xbf9c45, 0xdec26b), (Earth, 0x80603a, 0x9c7a4a),
            (Planks, 0xb0412f, 0x8f3326), (Planks, 0x7a5a42, 0x5f4636)], WATER, 0xfff2d9, Sky::Dust),
        Theme::Medieval => of([(Cobbles(10), 0xb3a98f, 0x9c947f), (Lawn, 0x55803c, 0x7a9e4c),
            (Bricks(6, 12), 0xa39e99, 0x7f7c7d), (Bricks(8, 12), 0x5c6680, 0x4a526b)], WATER, 0xe8e2d4, Sky::Leaves),
        Theme::Metal => of([(Plates, 0x939ea8, 0x818d99), (Earth, 0x6b6663, 0x8c6b52),
            (Bricks(20, 1), 0x3f78b0, 0x386ba0), (Plates, 0x2f5580, 0x3a6594)], HARBOUR, 0xffd24f, Sky::Clear),
        Theme::Rainy => of([(Bricks(6, 8), 0x7d918f, 0x6b807f), (Waves, 0x3d6378, 0x6f9cb0),
            (Bricks(6, 12), 0x66758a, 0x505d70), (Cobbles(7), 0x3a4a52, 0x3f5a4c)], HARBOUR, 0xbcd6e0, Sky::Rain),
        Theme::Real => of([(Lawn, 0x4a7036, 0x738f45), (Earth, 0x6b5438, 0x8c7350),
            (Bricks(10, 20), 0xa8664a, 0x85503d), (Tiles(4), 0xb8b5ab, 0xa6a39a)], WATER, 0xf2efe4, Sky::Clear),
        Theme::Road => of([(Earth, 0x50545c, 0x5e626b), (Cracks(5), 0x77705f, 0x3a3833),
            (Checks(4), 0xe8e4da, 0xd1483b), (Tiles(4), 0xc7c5be, 0xb5b3ad)], DESERT, 0xffd23f, Sky::Dust),
        Theme::Rock => of([(Cracks(4), 0xab9f8e, 0x5f554a), (Earth, 0x7d7163, 0x94877a),
            (Cobbles(7), 0x8c7a68, 0x6e6054), (Cobbles(5), 0x665a52, 0x544a45)], WATER, 0xd9ccb8, Sky::Dust),
        Theme::Savanna => of([(Lawn, 0xa89a4a, 0xccba66), (Cracks(7), 0xb5824f, 0x6b4226),
            (Bricks(3, 14), 0xb06a42, 0x8f5033), (Lawn, 0x4f6128, 0x75803a)], DESERT, 0xe8d48f, Sky::Dust),
        Theme::Soft => of([(Checks(4), 0xe0cfdc, 0xd4c0d6), (Drifts, 0xb5dbd0, 0x9fc9d1),
            (Tiles(8), 0xb08fd6, 0xc79ad1), (Checks(8), 0x9478cc, 0xa186d6)], CLOUDS, 0xfff0fa, Sky::Motes),
        Theme::Street => of([(Bricks(8, 16), 0x948f8c, 0x7f7b7a), (Earth, 0x4a4d54, 0x5c5f66),
            (Bricks(10, 20), 0xc79a63, 0xa87c4f), (Bricks(12, 8), 0xa34a3a, 0x8a3d33)], HARBOUR, 0xf5dfc2, Sky::Leaves),
        Theme::Tropical => of([(Dunes, 0xe8d6a0, 0xd9c085), (Lawn, 0x3a9450, 0x66b85c),
            (Bricks(24, 3), 0xc9a35c, 0xa88442), (Lawn, 0x1a6b42, 0x3f9c4a)], LAGOON, 0xd6f28f, Sky::Leaves),
        Theme::Winter => of([(Drifts, 0xd4deec, 0xaebfd9), (Cobbles(10), 0x8a8f9e, 0x767c8c),
            (Planks, 0x7d5438, 0x5f3e2b), (Lawn, 0x1f4a42, 0x4a7d6e)], FLOES, 0xffffff, Sky::Snow),
        Theme::Wooden => of([(Planks, 0xcfa36b, 0xb3844f), (Checks(8), 0x8f5f3a, 0xa3734a),
            (Bricks(12, 1), 0x8f5a33, 0x754626), (Planks, 0x663d24, 0x4f2e1c)], HARBOUR, 0xf0c88f, Sky::Motes),
    }
}
