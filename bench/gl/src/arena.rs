//! A frame of our own, in the manner of an old game: a floor, lit balls, sparks and text.

use base64::prelude::*;
use port_gl1::*;
use serde_json::{Value, json};

use crate::Recording;

macro_rules! calls {
    ($($name:ident($($argument:expr),*);)*) => { vec![$(json!([stringify!($name), $($argument),*])),*] };
}

const TILES: u32 = 1;
const GLOW: u32 = 2;

impl Recording {
    /// A scene of our own at 800 by 600, for when no recorded frame is at hand.
    pub fn arena() -> Self {
        let tile = |x: i32, y: i32| {
            if (x / 8 + y / 8) % 2 == 0 { [200, 190, 160, 255] } else { [90, 120, 90, 255] }
        };
        let glow = |x: i32, y: i32| {
            [255, 220, 140, (255 - ((x - 32).pow(2) + (y - 32).pow(2)) / 4).max(0) as u8]
        };
        let glyph = calls! {
            gluNewQuadric(1);
            gluQuadricTexture(1, 1);
            glNewList(1, COMPILE);
        };
        let advance = calls! {
            glTranslatef(1, 0, 0);
            glEndList();
        };
        let setup = [texture(TILES, tile), texture(GLOW, glow), glyph, quad(), advance].concat();
        Self {
            size: [800, 600],
            enums: Value::Null,
            setup,
            frame: [floor(), balls(), sparks(), text()].concat(),
        }
    }
}

fn texture(name: u32, texel: impl Fn(i32, i32) -> [u8; 4]) -> Vec<Value> {
    let pixels: Vec<u8> = (0..64 * 64).flat_map(|at| texel(at % 64, at / 64)).collect();
    calls! {
        glBindTexture(TEXTURE_2D, name);
        glTexParameteri(TEXTURE_2D, TEXTURE_MIN_FILTER, LINEAR_MIPMAP_NEAREST);
        gluBuild2DMipmaps(TEXTURE_2D, 4, 64, 64, RGBA, UNSIGNED_BYTE, BASE64_STANDARD.encode(pixels));
    }
}

fn quad() -> Vec<Value> {
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
        .map(|(x, y)| calls! { glTexCoord2i(x, y); glVertex2i(x, y); });
    [calls! { glBegin(QUADS); }, corners.concat(), calls! { glEnd(); }].concat()
}

fn floor() -> Vec<Value> {
    let cell = |at: i32| {
        [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1].into_iter().zip([at % 48 - 24, at / 48 - 24].repeat(6))
    };
    let corners: Vec<i32> =
        (0..48 * 48).flat_map(cell).map(|(corner, origin)| corner + origin).collect();
    calls! {
        glClear(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT);
        glMatrixMode(PROJECTION);
        glLoadIdentity();
        gluPerspective(60, 4.0 / 3.0, 1, 50);
        glMatrixMode(MODELVIEW);
        glLoadIdentity();
        gluLookAt(0, -2, 8, 0, 0, 0, 0, 1, 0);
        glEnable(DEPTH_TEST);
        glEnable(CULL_FACE);
        glEnable(TEXTURE_2D);
        glBindTexture(TEXTURE_2D, TILES);
        glColor3f(1, 1, 1);
        glEnableClientState(VERTEX_ARRAY);
        glEnableClientState(TEXTURE_COORD_ARRAY);
        glVertexPointer(2);
        glTexCoordPointer(2);
        glDrawArrays(TRIANGLES, 0, corners.len() / 2, json!({"vertex": corners, "texcoord": corners}));
    }
}

fn balls() -> Vec<Value> {
    let ball = |at: i32| {
        calls! {
            glPushAttrib(ENABLE_BIT);
            glEnable(LIGHTING);
            glEnable(LIGHT0);
            glPushMatrix();
            glTranslatef(at % 4 * 2 - 3, at / 4 * 2 - 3, 0.4);
            glRotatef(at * 25, 1, 1, 0);
            gluSphere(1, 0.4, 16, 16);
            glPopMatrix();
            glPopAttrib();
        }
    };
    (0..16).flat_map(ball).collect()
}

fn sparks() -> Vec<Value> {
    let spark = |at: i32| {
        let place = calls! {
            glPushMatrix();
            glRotatef(at * 37, 0, 0, 1);
            glTranslatef(f64::from(at) / 30.0, 0, 1);
            glScalef(0.4, 0.4, 1);
            glColor4f(1, 0.6, 0.3, 0.5);
        };
        [place, quad(), calls! { glPopMatrix(); }].concat()
    };
    let additive = calls! {
        glDisable(DEPTH_TEST);
        glEnable(BLEND);
        glBlendFunc(SRC_ALPHA, ONE);
        glBindTexture(TEXTURE_2D, GLOW);
    };
    additive.into_iter().chain((0..100).flat_map(spark)).collect()
}

fn text() -> Vec<Value> {
    let line = |row: i32| {
        calls! {
            glLoadIdentity();
            glTranslatef(1, row + 1, 0);
            glCallLists(24, UNSIGNED_BYTE, vec![1; 24]);
        }
    };
    let flat = calls! {
        glMatrixMode(PROJECTION);
        glLoadIdentity();
        glOrtho(0, 80, 0, 60, -1, 1);
        glMatrixMode(MODELVIEW);
        glBlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA);
    };
    flat.into_iter().chain((0..8).flat_map(line)).chain(calls! { glDisable(BLEND); }).collect()
}
