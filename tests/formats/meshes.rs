//! OBJ and STL files, in every form that programs write.

use crate::Sandbox;

/// A ball above the middle of the mesh in `FILE`.
const DROP: &str = "[[mesh]]\nfile = 'FILE'\n[[body]]\nposition = [1, 3, 1]\nradius = 0.25\n";
const SQUARE: &str = "v 0 1 0\nv 2 1 0\nv 2 1 2\nv 0 1 2\n";
const TRIANGLES: [[[f32; 3]; 3]; 2] = [
    [[0.0, 1.0, 0.0], [2.0, 1.0, 0.0], [2.0, 1.0, 2.0]],
    [[0.0, 1.0, 0.0], [2.0, 1.0, 2.0], [0.0, 1.0, 2.0]],
];

fn with_mesh(name: &str, content: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with(&format!("deep/{name}"), content);
    sandbox.write("deep/a.toml", DROP.replace("FILE", name));
    sandbox
}

#[track_caller]
pub fn final_height(sandbox: &Sandbox) -> f32 {
    sandbox.succeeds("run deep/a.toml --steps 120 --out end.csv");
    sandbox.table("end.csv", "y")[0][0]
}

fn text_stl() -> String {
    let facet = |corners: [[f32; 3]; 3]| {
        let corners = corners.map(|[x, y, z]| format!("  vertex {x:e} {y:e} {z:e}\n"));
        let corners = corners.concat();
        format!("facet normal 0 0 0\n outer loop\n{corners} endloop\nendfacet\n")
    };
    let facets = TRIANGLES.map(facet).concat();
    format!("solid square\n{facets}endsolid square\n")
}

fn binary_stl(title: &str) -> Vec<u8> {
    let mut bytes = format!("{title:80}").into_bytes();
    bytes.extend(2_u32.to_le_bytes());
    for corners in TRIANGLES {
        bytes.extend([0; 12]);
        bytes.extend(corners.as_flattened().iter().flat_map(|x| x.to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

#[test]
fn a_square_holds_a_ball_in_every_form_of_mesh_file() {
    let exported = format!(
        "\u{feff}# by a modeller\nmtllib absent.mtl\no Plane\n{SQUARE}vt 0 0\nvn 0 1 0\n\
         usemtl None\ns off\nf 1/1/1 2/1/1 3/1/1 4/1/1\n"
    );
    for (name, content) in [
        ("a.obj", format!("{SQUARE}f 1 2 3\nf 1 3 4\n").into_bytes()),
        ("a.obj", format!("{SQUARE}f -4 -3 -2 -1").into_bytes()),
        ("a.obj", format!("{SQUARE}f 1 1 2\nf 4 3 2 1").into_bytes()),
        ("a.OBJ", exported.replace('\n', "\r\n").into_bytes()),
        ("a.stl", text_stl().into_bytes()),
        ("a.stl", text_stl().replace('\n', "\r\n").into_bytes()),
        ("a.stl", binary_stl("a title")),
        ("a.STL", binary_stl("solid, and yet binary")),
    ] {
        assert_holds(name, content);
    }
}

/// A ball must come to rest on each of the square's triangles.
#[track_caller]
fn assert_holds(name: &str, content: impl AsRef<[u8]>) {
    let sandbox = with_mesh(name, &content);
    let second = "[[body]]\nposition = [0.4, 3, 1.6]\nradius = 0.25\n";
    let scene = sandbox
        .read("deep/a.toml")
        .replace("[1, 3, 1]", "[1.6, 3, 0.4]");
    sandbox.write("deep/a.toml", scene + second);
    final_height(&sandbox);
    let (heights, content) = (
        sandbox.table("end.csv", "y"),
        String::from_utf8_lossy(content.as_ref()),
    );
    assert!(
        heights.iter().all(|y| (y[0] - 1.25).abs() < 0.01),
        "{heights:?} on {content}"
    );
}

#[test]
fn text_stl_is_read_whatever_its_name_case_and_layout() {
    let text = text_stl();
    for variant in [
        text.replace("square", "Trichter_groß"),
        text.replace(" square", ""),
        text.replace("square", "solid facet vertex"),
        text.to_uppercase(),
        format!("\u{feff}\n  {text}"),
        text.replace('\n', " "),
        text.replace('\n', "\r").replace(' ', "\t"),
        text.replace("normal 0 0 0", "normal nan -1.#IND 0"),
        text.replace("facet normal 0 0 0", "facet"),
        text.replacen(
            "endfacet\n",
            "endfacet\nendsolid a\nsolid b\ncolor 1 0 0\n",
            1,
        ),
    ] {
        assert_holds("a.stl", variant);
    }
    let marked = format!("\u{feff}{text}");
    assert_holds(
        "a.stl",
        Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_holds("a.stl", [b"solid gro\xdf", &text.as_bytes()[12..]].concat());
}

#[test]
fn binary_stl_is_read_whatever_its_title_and_padding() {
    let binary = binary_stl("solid a\nfacet normal 0 0 1\n");
    assert_holds("a.stl", &binary);
    assert_holds("a.stl", [b"\xff\xfe", &binary[2..]].concat());
    assert_holds("a.stl", [&binary[..], b"\r\n"].concat());
    assert_holds("a.stl", [&binary[..], &[0; 328]].concat());
    assert_holds("a.stl", [&binary[..80], &[0; 4], &binary[84..]].concat());
}

#[test]
fn obj_is_read_with_every_statement_that_polygons_allow() {
    for rest in [
        "f 1 2 \\\n 3 4\n",
        "g\u{3000}floor\nf 1 2 3 4 # a quad\n",
        "# from C:\\models\\\nf 1 2 3 4\n",
        "vt 0.5\nvp 0.1\np 1\nl 1 2\nusemap off\nmg 1 0.5\nc_interp on\ncurv2 1 1\nusemtl\ng\nf 1/1 2/1 3/1 4/1\n",
        "vn 0 1 0\nf 1//1 2//1 3//1\nv 0 1 2 1 0.5 0.5 0.5\nf -5 -3 -1\nv 9 9 9\n",
        "f 1 2 3 5\nv 0 1 2\n",
    ] {
        assert_holds("a.obj", format!("{SQUARE}{rest}"));
    }
}

#[test]
fn a_mesh_that_is_cut_or_damaged_anywhere_never_panics() {
    let obj = format!("{SQUARE}f 1/1 2/1 \\\n-2 4 # é\n").into_bytes();
    for (name, whole) in [
        ("a.stl", text_stl().into_bytes()),
        ("a.stl", binary_stl("solid")),
        ("a.obj", obj),
    ] {
        let sandbox = with_mesh(name, "");
        let opens = |bytes: &[u8]| {
            sandbox.write(&format!("deep/{name}"), bytes);
            marbles::scene_file::read(sandbox.path("deep/a.toml")).is_ok()
        };
        assert!(opens(&whole));
        for at in 0..whole.len() {
            let may_be_whole =
                name == "a.obj" || String::from_utf8_lossy(&whole[..at]).contains("endsolid");
            assert!(!opens(&whole[..at]) || may_be_whole, "{name} cut at {at}");
            for byte in [0, b'\n', b'-', b'9', 0xe3] {
                opens(&[&whole[..at], &[byte], &whole[at + 1..]].concat());
            }
        }
    }
}

#[test]
fn a_ball_falls_through_the_notch_of_a_concave_face() {
    let corners = [[-3, -3], [5, -3], [5, 0], [0, 0], [0, 5], [-3, 5]];
    let vertices = corners.map(|[x, z]| format!("v {x} 1 {z}\n")).concat();
    let sandbox = with_mesh("a.obj", format!("{vertices}f 3 4 5 6 1 2\n"));
    assert!(final_height(&sandbox) < -10.0);
}

#[test]
fn a_mesh_is_scaled_and_then_moved() {
    let sandbox = with_mesh("a.stl", text_stl());
    let placed = "'a.stl'\nscale = 4\noffset = [-2, -3.5, -2]";
    sandbox.write("deep/a.toml", DROP.replace("'FILE'", placed));
    assert!((final_height(&sandbox) - 0.75).abs() < 0.01);
}

#[test]
fn a_damaged_mesh_is_refused_with_its_place_and_cause() {
    let obj = |end: &str| ("a.obj", format!("{SQUARE}{end}").into_bytes());
    let stl = |bytes: &[u8]| ("a.stl", bytes.to_vec());
    let (text, binary) = (text_stl(), binary_stl(""));
    let not_finite = [&binary[..146], &f32::NAN.to_le_bytes(), &binary[150..]].concat();
    for ((name, content), cause) in [
        (obj("f 1 2 5\n"), "line 5"),
        (obj("f 1 2 3\nf 0 1 2\n"), "line 6"),
        (obj("f 1 2 -9\n"), "line 5"),
        (obj("f 1 2\n"), "at least 3"),
        (obj("v 1 2\nf 1 2 3\n"), "line 5"),
        (obj("v 1 nan 2\nf 1 2 3\n"), "finite"),
        (obj(""), "no faces"),
        (obj("1 2 3\nf 1 2 3\n"), "line 5"),
        (
            obj("f 1 2 3\nsurf 0 1 0 1 1 2 3 4\n"),
            "export it as a mesh",
        ),
        (
            stl(text.replacen("vertex", "vertx", 1).as_bytes()),
            "line 4",
        ),
        (
            stl(&[&binary[..], &binary[84..]].concat()),
            "claims 2 triangles, but has the bytes of 4",
        ),
        (stl(&text.as_bytes()[..text.len() / 2]), "damaged"),
        (stl(&binary[..160]), "damaged"),
        (stl(&binary[..134]), "cut off after 1 of its 2"),
        (stl(&not_finite), "triangle 2"),
        (("a.ply", b"ply".to_vec()), "OBJ or STL"),
    ] {
        with_mesh(name, content).refuses("run deep/a.toml", &[name, cause]);
    }
}
