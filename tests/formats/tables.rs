use crate::{Sandbox, bodies};

const CLEAN: &str = "x,y,r\n1.5,-2,0.25\n3,4.125,0.5\n";
const BODIES: [[f32; 3]; 2] = [[1.5, -2.0, 0.25], [3.0, 4.125, 0.5]];

#[track_caller]
fn assert_reads(content: impl AsRef<[u8]>, options: &str) {
    let (sandbox, text) = (
        Sandbox::with("a.txt", &content),
        String::from_utf8_lossy(content.as_ref()),
    );
    eprintln!("reading {text:?}");
    assert_eq!(
        bodies(&sandbox, &format!("a.txt {options}"), "x,y,radius"),
        BODIES
    );
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, options: &str, phrases: &[&str]) {
    eprintln!("refusing {:?}", String::from_utf8_lossy(content.as_ref()));
    Sandbox::with("a.txt", content).refuses(
        &format!("pairs a.txt {options}"),
        &[phrases, &["a.txt"]].concat(),
    );
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
    let marked = format!("\u{feff}{CLEAN}");
    assert_reads(&marked, "");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_reads(utf16(&marked, order), "");
        assert_refused(utf16(CLEAN, order), "", &["UTF-16", "save it as UTF-8"]);
        Sandbox::with("a.toml", utf16("dt = 1", order)).refuses("run a.toml", &["UTF-16"]);
    }
    for ending in ["\r\n", "\r", "\r\r\n", "\n \n"] {
        assert_reads(CLEAN.replace('\n', ending), "");
    }
    assert_reads(CLEAN.trim_end(), "");
    assert_reads([b"Gr\xf6\xdfe in \xb5m\n", CLEAN.as_bytes()].concat(), "");
}

#[test]
fn separators_quotes_and_decimal_marks_make_no_difference() {
    for separator in [";", "\t", " ", ", ", "  \t ", "\t\t", " ; "] {
        let table = CLEAN.replace(',', separator);
        assert_reads(&table, "");
        if !separator.contains(',') {
            assert_reads(table.replace('.', ","), "");
        }
    }
    for table in [
        "\"x\",\"y\",\"r\"\n\"1,5\",\"-2\",\"0,25\"\n\"3\", \"4,125\", \"0,5\"\n",
        "note,x,y,r\n\"a, \"\"b\"\"\nc;d\",1.5,-2,0.25\n5\" pipe,3,4.125,0.5\n",
        "x,y,note,r\n1.5,-2,\"two\nlines\",0.25\n3,4.125,,0.5\n",
        "x,y,r,note\n1.5,-2,0.25,moves in x and y only\n3,4.125,0.5,\n",
        "name x y r\n\"big one\" 1.5 -2 0.25\nsmall 3 4.125 0.5\n",
        "x,y,r,\n1.5,-2,0.25,\n,,,\n3,4.125,0.5\n,,,\n",
        "x,y,r\n+15e-1,\u{2212}2.,.25\n３,4.125D+00,5E-1\n",
    ] {
        assert_reads(table, "");
    }
}

#[test]
fn columns_are_found_by_name() {
    for table in [
        "Radius ,note,Y,X\n0.25,a,-2,1.5\n0.5,,4.125,3\n",
        "POSITION_X,POSITION_Y,FRAME,RADIUS\n1.5,-2,0,0.25\n3,4.125,0,0.5\n",
        "\"radius\",\"Points:0\",\"Points:1\",\"Points:2\"\n0.25,1.5,-2,0\n0.5,3,4.125,0\n",
        "pos_x,pos_y,pos_z,x,y,r\n1,2,3,1.5,-2,0.25\n4,5,6,3,4.125,0.5\n",
        "x,y,diameter\n1.5,-2,0.5\n3,4.125,1\n",
        "x (mm),y (mm),r [mm]\n1.5,-2,0.25\n3,4.125,0.5\n",
        ",x,y,r\n0,1.5,-2,0.25\n1,3,4.125,0.5\n",
        "#,x,y,r\n1,1.5,-2,0.25\n2,3,4.125,0.5\n",
        "\"x\" \"y\" \"r\"\n\"1\" 1.5 -2 0.25\n\"2\" 3 4.125 0.5\n",
        "x,y,radius,r,g,b\n1.5,-2,0.25,255,0,0\n3,4.125,0.5,0,9,0\n",
        "x,y,radius,diameter\n1.5,-2,0.25,0.5\n3,4.125,0.5,1\n",
        "colour,x,y,r\n#ff0000,1.5,-2,0.25\n#00ff00,3,4.125,0.5\n",
        "x,y,z,r\n1.5,-2,0,0.25\n3,4.125,-0,0.5\n",
        "x,y,z,r\n1.5,7,-2,0.25\n3,7,4.125,0.5\n",
    ] {
        assert_reads(table, "");
    }
}

#[test]
fn titles_and_comments_are_passed_over() {
    let rows = CLEAN.strip_prefix("x,y,r\n").unwrap();
    for head in [
        "Grains, run 7\n\nx,y,r\n",
        "sep=,\nExported,2024-01-02,\nRows,2,\nx,y,r\n",
        "x and y positions\nsample 12\nx,y,r\n",
        "# Columns: x y r\n",
        "# y x positions\n# x y r\n",
        "# x,y,r\n# x and y are in mm\n",
        "% made by a script\nx,y,r\n# y x r\n",
        "position,,size\nx,y,r\nmm,mm,mm\n",
        "```csv\nx,y,r\n#9,9,9\n",
    ] {
        assert_reads(format!("{head}{rows}# the end\n"), "");
    }
    assert_reads(
        format!(
            "{}# x y r\n{}",
            "# a remark\n".repeat(1000),
            rows.replace(',', " ")
        ),
        "",
    );
}

#[test]
fn the_user_can_name_the_columns() {
    for table in [
        "7 1.5 -2 0.25\n8 3 4.125 0.5\n",
        "a;1,5;-2;0,25\nb;3;4,125;0,5\n",
        "2\nn,across,up,size\n0,1.5,-2,0.25\n1,3,4.125,0.5\n",
        ",0,1,2\n0,1.5,-2,0.25\n1,3,4.125,0.5\n",
        "id,y,x,diameter\n0,1.5,-2,0.25\n1,3,4.125,0.5\n",
    ] {
        assert_reads(table, "--columns -,X,y,r");
    }
    assert_reads("7,1.5,-2,0.25\n8,3,4.125,0.5\n", "--columns type,x,y,r");
    assert_refused("1 2 3 4\n", "--columns x,y,r,mas", &["`mas`", "mass"]);
    assert_refused(
        "0,1,2\n4,5,6\n",
        "--columns x,y,r",
        &["line 1", "numbers the columns"],
    );
    for first in ["n/a,n/a,n/a", "1mm,2mm,3mm", "1|2|3"] {
        assert_refused(format!("{first}\n4,5,6\n"), "--columns x,y,r", &["line 1"]);
    }
    assert_refused("1 2 3\n4 5 6\n", "", &["line 1", "--columns"]);
    assert_refused(
        "1 2 3 4\n",
        "--columns x,y,r",
        &["line 1", "4 values for the 3 columns"],
    );
    assert_refused(
        "1 2\n4 5 6\n",
        "--columns x,y,r",
        &["line 1", "2 values for the 3 columns"],
    );
    assert_refused("1 n/a 3\n4 5 6\n", "--columns x,y,r", &["line 1", "`n/a`"]);
    assert_refused("1 2 3\n", "--columns x,y,radus", &["radus", "radius"]);
    assert_refused(
        "1|2|3\n",
        "--columns x,y,r",
        &["line 1", "a number for each"],
    );
    assert_refused("x,y\n1,2\n", "", &["--radius"]);
}

#[test]
fn a_row_gives_velocity_and_material_or_takes_the_default() {
    let sandbox = Sandbox::with(
        "a.csv",
        "x,y,z,r,vx,vy,vz,mass,restitution,friction\n0,0,0,1,2,0,3,4,0.5,0.25\n5,0,5,1,,,,,,\n",
    );
    let expected = [
        [2.0, 3.0, 4.0, 0.5, 0.25],
        [0.0, 0.0, std::f32::consts::PI, 0.0, 0.5],
    ];
    assert_eq!(
        bodies(&sandbox, "a.csv", "vx,vy,mass,restitution,friction"),
        expected
    );
}

#[test]
fn a_row_gives_its_density_angle_and_spin() {
    let table = "x,y,r,density,angle,spin,Velocity:0\n0,0,2,3,0.5,-4,7\n9,0,1,,,,\n";
    let (sandbox, pi) = (Sandbox::with("a.csv", table), std::f32::consts::PI);
    let expected = [[12.0 * pi, 0.5, -4.0, 7.0], [pi, 0.0, 0.0, 0.0]];
    assert_eq!(bodies(&sandbox, "a.csv", "mass,angle,spin,vx"), expected);
    sandbox.write("a.csv", table.replace("angle", "angle (deg)"));
    sandbox.refuses("run a.csv", &["radians"]);
    sandbox.succeeds("pairs a.csv");
}

#[test]
fn the_bodies_that_a_run_writes_read_back_whole() {
    for dimensions in [2, 3] {
        let sandbox = Sandbox::new();
        sandbox.succeeds(&format!(
            "run pile --dimensions {dimensions} --bodies 200 --steps 60 --out a.csv"
        ));
        sandbox.succeeds("run a.csv --steps 0 --out b.csv");
        assert_eq!(sandbox.read("b.csv"), sandbox.read("a.csv"));
    }
}

#[test]
fn a_bad_value_is_named_with_its_line() {
    for (row, cause) in [
        ("NaN,0,1,1", "`x` is `NaN`"),
        ("0,-inf,1,1", "not a finite number"),
        ("1e39,0,1,1", "too large"),
        ("0,0,-1,1", "`r` is `-1`, but it cannot be negative"),
        ("0,0,1,-1", "`mass` is `-1`"),
        ("0,,1,1", "`y` is empty"),
        ("#N/A,0,1,1", "`#N/A`"),
        ("n/a,n/a,n/a,n/a", "n/a"),
        ("\"1,234.5\",0,1,1", "thousands"),
        ("0,0,1", "3 values for the 4 columns"),
        ("0,5,0,1,1", "decimal comma"),
        ("\"0,0,1,1", "quote"),
    ] {
        assert_refused(
            format!("x,y,r,mass\r\n\r\n{row}\r\n9,9,1,1\r\n"),
            "",
            &["line 3", cause],
        );
        assert_refused(
            format!("x,y,r,mass\r\n9,9,1,1\r\n\r\n{row}"),
            "",
            &["line 4", cause],
        );
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (table, cause) in [
        ("x;y;r\n1.234;0;0,5\n", "one decimal mark"),
        ("x\ty\tr\n1,234\t2,500\t3\n", "thousands separator"),
        ("x,y,X,r\n1,2,3,4\n", "columns 1 and 3"),
        ("x,y,r,diameter\n1,2,3,4\n", "which is the size"),
        ("x,y,r,g,b\n1,2,255,0,0\n", "colour"),
        ("x (m),y (m),r (mm)\n1,2,3\n", "one unit"),
        ("x,y,r\nm,m,mm\n1,2,3\n", "one unit"),
        ("x y r\n0 1 2 3\n", "4 values for the 3 columns"),
        ("x,y,r\n-,-,-\n1,2,3\n", "line 2"),
        ("# y x r\nx,y,r,vx\n1,2,3\n", "3 values for the 4 columns"),
        (" x y r\n0 1 2 3\n0.5 1 2 3\n", "does not count up"),
        (
            "id,x,y,r\n1,0,0,1\n#2,5,5,1\n",
            "line 3: this starts with #",
        ),
        (
            "id,x,y,r\n#1,0,0,1\n2,5,5,1\n",
            "line 2: this starts with #",
        ),
        (
            "x,y,r,min_x,min_y,max_x,max_y\n0,0,1,0,0,9,9\n",
            "both circles and boxes",
        ),
        ("x,z,r\n1,2,3\n", "no y column"),
        ("1,2,3\nx,y,r\n4,5,6\n", "above the header"),
        ("x,y,r\n1,2,3\nx,y,r\n1,2,3\n", "header appears again"),
        ("# x y r\n1 2 3\n# x y r\n1 2 3\n", "header appears again"),
        ("name,x,y,r\na,1,2,3\nTotal,1,2,3\n", "sums up"),
        (
            "min_x,min_y,max_x,max_y\n0,3,1,2\n",
            "line 2: the box is inverted",
        ),
        (
            "min_x,min_y,min_z,max_x,max_y\n0,0,0,1,1\n",
            "no max_z column",
        ),
        ("", "empty"),
        ("# nothing\n", "only comments"),
        ("PK\x03\x04", "save the table as CSV"),
        ("dt = 0.1\n", ".toml"),
    ] {
        assert_refused(table, "", &[cause]);
    }
}

#[test]
fn boxes_have_pairs_but_make_no_world() {
    for (table, dimensions) in [
        ("min_x,min_y,max_x,max_y\n0,0,1,1\n1,1,2,2\n3,3,4,4\n", 2),
        (
            "xmin,xmax,ymin,ymax,Min Z,maxZ\n0,1,0,1,0,1\n0,1,0,2,2,3\n1,2,0,1,0,1\n",
            3,
        ),
    ] {
        let sandbox = Sandbox::with("a.csv", table);
        let result = sandbox.json("pairs a.csv");
        assert_eq!(
            [&result["dimensions"], &result["pairs"]],
            [dimensions, 1],
            "{table}"
        );
        sandbox.refuses("run a.csv", &["boxes"]);
    }
}

#[test]
fn a_recording_gives_its_first_frame_and_a_bare_header_no_bodies() {
    assert_reads(
        "frame,x,y,r\n7,1.5,-2,0.25\n7,3,4.125,0.5\nframe,x,y,r\n8,0,0,1\n",
        "",
    );
    assert_eq!(
        Sandbox::with("a.csv", "x,y,r\n").json("pairs a.csv")["bodies"],
        0
    );
}
