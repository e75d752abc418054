//! Immediate mode.

use port_gl1::Component;

use super::read;

fn completed<const N: usize>(given: [f32; N]) -> [f32; 4] {
    let mut all = [0.0, 0.0, 0.0, 1.0];
    all[..N].copy_from_slice(&given);
    all
}

fn coordinates<T: Component, const N: usize>(given: [T; N]) -> [f32; 4] {
    completed(given.map(T::number))
}

fn color<T: Component, const N: usize>(given: [T; N]) -> [f32; 4] {
    completed(given.map(T::fraction))
}

exports! { gl;
    glBegin(mode: u32) => gl.begin(mode);
    glEnd() => gl.end();

    glVertex2s(x: i16, y: i16) => gl.vertex(coordinates([x, y]));
    glVertex2sv(values: *const i16) => gl.vertex(coordinates(read::<_, 2>(values)?));
    glVertex2i(x: i32, y: i32) => gl.vertex(coordinates([x, y]));
    glVertex2iv(values: *const i32) => gl.vertex(coordinates(read::<_, 2>(values)?));
    glVertex2f(x: f32, y: f32) => gl.vertex(coordinates([x, y]));
    glVertex2fv(values: *const f32) => gl.vertex(coordinates(read::<_, 2>(values)?));
    glVertex2d(x: f64, y: f64) => gl.vertex(coordinates([x, y]));
    glVertex2dv(values: *const f64) => gl.vertex(coordinates(read::<_, 2>(values)?));
    glVertex3s(x: i16, y: i16, z: i16) => gl.vertex(coordinates([x, y, z]));
    glVertex3sv(values: *const i16) => gl.vertex(coordinates(read::<_, 3>(values)?));
    glVertex3i(x: i32, y: i32, z: i32) => gl.vertex(coordinates([x, y, z]));
    glVertex3iv(values: *const i32) => gl.vertex(coordinates(read::<_, 3>(values)?));
    glVertex3f(x: f32, y: f32, z: f32) => gl.vertex(coordinates([x, y, z]));
    glVertex3fv(values: *const f32) => gl.vertex(coordinates(read::<_, 3>(values)?));
    glVertex3d(x: f64, y: f64, z: f64) => gl.vertex(coordinates([x, y, z]));
    glVertex3dv(values: *const f64) => gl.vertex(coordinates(read::<_, 3>(values)?));
    glVertex4s(x: i16, y: i16, z: i16, w: i16) => gl.vertex(coordinates([x, y, z, w]));
    glVertex4sv(values: *const i16) => gl.vertex(coordinates(read::<_, 4>(values)?));
    glVertex4i(x: i32, y: i32, z: i32, w: i32) => gl.vertex(coordinates([x, y, z, w]));
    glVertex4iv(values: *const i32) => gl.vertex(coordinates(read::<_, 4>(values)?));
    glVertex4f(x: f32, y: f32, z: f32, w: f32) => gl.vertex(coordinates([x, y, z, w]));
    glVertex4fv(values: *const f32) => gl.vertex(coordinates(read::<_, 4>(values)?));
    glVertex4d(x: f64, y: f64, z: f64, w: f64) => gl.vertex(coordinates([x, y, z, w]));
    glVertex4dv(values: *const f64) => gl.vertex(coordinates(read::<_, 4>(values)?));

    glTexCoord1s(s: i16) => gl.tex_coord(coordinates([s]));
    glTexCoord1sv(values: *const i16) => gl.tex_coord(coordinates(read::<_, 1>(values)?));
    glTexCoord1i(s: i32) => gl.tex_coord(coordinates([s]));
    glTexCoord1iv(values: *const i32) => gl.tex_coord(coordinates(read::<_, 1>(values)?));
    glTexCoord1f(s: f32) => gl.tex_coord(coordinates([s]));
    glTexCoord1fv(values: *const f32) => gl.tex_coord(coordinates(read::<_, 1>(values)?));
    glTexCoord1d(s: f64) => gl.tex_coord(coordinates([s]));
    glTexCoord1dv(values: *const f64) => gl.tex_coord(coordinates(read::<_, 1>(values)?));
    glTexCoord2s(s: i16, t: i16) => gl.tex_coord(coordinates([s, t]));
    glTexCoord2sv(values: *const i16) => gl.tex_coord(coordinates(read::<_, 2>(values)?));
    glTexCoord2i(s: i32, t: i32) => gl.tex_coord(coordinates([s, t]));
    glTexCoord2iv(values: *const i32) => gl.tex_coord(coordinates(read::<_, 2>(values)?));
    glTexCoord2f(s: f32, t: f32) => gl.tex_coord(coordinates([s, t]));
    glTexCoord2fv(values: *const f32) => gl.tex_coord(coordinates(read::<_, 2>(values)?));
    glTexCoord2d(s: f64, t: f64) => gl.tex_coord(coordinates([s, t]));
    glTexCoord2dv(values: *const f64) => gl.tex_coord(coordinates(read::<_, 2>(values)?));
    glTexCoord3s(s: i16, t: i16, r: i16) => gl.tex_coord(coordinates([s, t, r]));
    glTexCoord3sv(values: *const i16) => gl.tex_coord(coordinates(read::<_, 3>(values)?));
    glTexCoord3i(s: i32, t: i32, r: i32) => gl.tex_coord(coordinates([s, t, r]));
    glTexCoord3iv(values: *const i32) => gl.tex_coord(coordinates(read::<_, 3>(values)?));
    glTexCoord3f(s: f32, t: f32, r: f32) => gl.tex_coord(coordinates([s, t, r]));
    glTexCoord3fv(values: *const f32) => gl.tex_coord(coordinates(read::<_, 3>(values)?));
    glTexCoord3d(s: f64, t: f64, r: f64) => gl.tex_coord(coordinates([s, t, r]));
    glTexCoord3dv(values: *const f64) => gl.tex_coord(coordinates(read::<_, 3>(values)?));
    glTexCoord4s(s: i16, t: i16, r: i16, q: i16) => gl.tex_coord(coordinates([s, t, r, q]));
    glTexCoord4sv(values: *const i16) => gl.tex_coord(coordinates(read::<_, 4>(values)?));
    glTexCoord4i(s: i32, t: i32, r: i32, q: i32) => gl.tex_coord(coordinates([s, t, r, q]));
    glTexCoord4iv(values: *const i32) => gl.tex_coord(coordinates(read::<_, 4>(values)?));
    glTexCoord4f(s: f32, t: f32, r: f32, q: f32) => gl.tex_coord(coordinates([s, t, r, q]));
    glTexCoord4fv(values: *const f32) => gl.tex_coord(coordinates(read::<_, 4>(values)?));
    glTexCoord4d(s: f64, t: f64, r: f64, q: f64) => gl.tex_coord(coordinates([s, t, r, q]));
    glTexCoord4dv(values: *const f64) => gl.tex_coord(coordinates(read::<_, 4>(values)?));

    glColor3b(red: i8, green: i8, blue: i8) => gl.color(color([red, green, blue]));
    glColor3bv(values: *const i8) => gl.color(color(read::<_, 3>(values)?));
    glColor3ub(red: u8, green: u8, blue: u8) => gl.color(color([red, green, blue]));
    glColor3ubv(values: *const u8) => gl.color(color(read::<_, 3>(values)?));
    glColor3f(red: f32, green: f32, blue: f32) => gl.color(color([red, green, blue]));
    glColor3fv(values: *const f32) => gl.color(color(read::<_, 3>(values)?));
    glColor3d(red: f64, green: f64, blue: f64) => gl.color(color([red, green, blue]));
    glColor3dv(values: *const f64) => gl.color(color(read::<_, 3>(values)?));
    glColor4b(red: i8, green: i8, blue: i8, alpha: i8) => gl.color(color([red, green, blue, alpha]));
    glColor4bv(values: *const i8) => gl.color(color(read::<_, 4>(values)?));
    glColor4ub(red: u8, green: u8, blue: u8, alpha: u8) => gl.color(color([red, green, blue, alpha]));
    glColor4ubv(values: *const u8) => gl.color(color(read::<_, 4>(values)?));
    glColor4f(red: f32, green: f32, blue: f32, alpha: f32) => gl.color(color([red, green, blue, alpha]));
    glColor4fv(values: *const f32) => gl.color(color(read::<_, 4>(values)?));
    glColor4d(red: f64, green: f64, blue: f64, alpha: f64) => gl.color(color([red, green, blue, alpha]));
    glColor4dv(values: *const f64) => gl.color(color(read::<_, 4>(values)?));

    glNormal3b(x: i8, y: i8, z: i8) => gl.normal([x, y, z].map(Component::fraction));
    glNormal3bv(values: *const i8) => gl.normal(read::<_, 3>(values)?.map(Component::fraction));
    glNormal3s(x: i16, y: i16, z: i16) => gl.normal([x, y, z].map(Component::fraction));
    glNormal3sv(values: *const i16) => gl.normal(read::<_, 3>(values)?.map(Component::fraction));
    glNormal3i(x: i32, y: i32, z: i32) => gl.normal([x, y, z].map(Component::fraction));
    glNormal3iv(values: *const i32) => gl.normal(read::<_, 3>(values)?.map(Component::fraction));
    glNormal3f(x: f32, y: f32, z: f32) => gl.normal([x, y, z].map(Component::fraction));
    glNormal3fv(values: *const f32) => gl.normal(read::<_, 3>(values)?.map(Component::fraction));
    glNormal3d(x: f64, y: f64, z: f64) => gl.normal([x, y, z].map(Component::fraction));
    glNormal3dv(values: *const f64) => gl.normal(read::<_, 3>(values)?.map(Component::fraction));

    glRects(x1: i16, y1: i16, x2: i16, y2: i16) => gl.rect(x1.number(), y1.number(), x2.number(), y2.number());
    glRecti(x1: i32, y1: i32, x2: i32, y2: i32) => gl.rect(x1.number(), y1.number(), x2.number(), y2.number());
    glRectf(x1: f32, y1: f32, x2: f32, y2: f32) => gl.rect(x1.number(), y1.number(), x2.number(), y2.number());
    glRectd(x1: f64, y1: f64, x2: f64, y2: f64) => gl.rect(x1.number(), y1.number(), x2.number(), y2.number());
}
