//! LAMMPS data files and XYZ.

use crate::{Sandbox, bodies};

fn data(section: &str, rows: [&str; 2]) -> String {
    let header =
        "2 atoms # two\n1 atom types\n0 bonds\n\n0 10 xlo xhi\n0 10 ylo yhi\n-0.5 0.5 zlo zhi";
    format!(
        "Atoms, by a title\n\n{header}\n\nMasses\n\n1 1\n\n{section}\n\n{}\n",
        rows.join("\n")
    )
}

const ATOMIC: [&str; 2] = ["7 1 1 2 0", "3 1 9.5 2 0"];

#[test]
fn each_atom_style_has_its_own_columns() {
    for (section, rows, options) in [
        ("Atoms # atomic", ATOMIC, "--radius 0.5"),
        (
            "Atoms # atomic/kk",
            ["7 C 1 2 0 0 0 0 # one", "3 C 9.5 2 0 -1 0 0"],
            "--cutoff 1",
        ),
        (
            "Atoms # full",
            ["7 4 1 -0.8 1 2 0", "3 4 1 0.4 9.5 2 0"],
            "--radius 0.5",
        ),
        (
            "Atoms",
            ["7 1 -0.8 1 2 0", "3 1 0.4 9.5 2 0"],
            "--radius 0.5 --atom-style charge",
        ),
        (
            "Atoms # sphere",
            ["7 1 1 2.5 1 2 0", "3 1 1 2.5 9.5 2 0"],
            "",
        ),
        (
            "Atoms # dielectric",
            [
                "7 4 1 0 1 2 0 0 0 1 1 0 1 1 0",
                "3 4 1 0 9.5 2 0 0 0 1 1 0 1 1 0",
            ],
            "--radius 0.5",
        ),
        (
            "Atoms # hybrid",
            ["7 1 1 2 0 9 1 5 -1", "3 1 9.5 2 0 9 1 5 1"],
            "--atom-style hybrid,bond,sphere,full",
        ),
    ] {
        let text =
            data(section, rows) + "\nBonds\n\n1 1 7 3\n\nVelocities\n\n3 4 5 0 9\n7 -1 0 0 9\n";
        for text in [text.clone(), text.replace('\n', "\r\n")] {
            let read = bodies(
                &Sandbox::with("a", text),
                &format!("a {options}"),
                "x,y,radius,vx",
            );
            assert_eq!(
                read,
                [[1.0, 2.0, 0.5, -1.0], [9.5, 2.0, 0.5, 4.0]],
                "{section}"
            );
        }
    }
}

#[test]
fn a_data_file_gives_its_cell_upright_or_triclinic() {
    let upright = data("Atoms # atomic", ["7 1 1 0.25 0", "3 1 4 9.75 0"]);
    let bounds = "0 10 xlo xhi\n0 10 ylo yhi\n-0.5 0.5 zlo zhi";
    for (bounds_now, pairs) in [
        (bounds.to_owned(), "i,j,sx,sy\n"),
        (format!("{bounds}\n3 0 0 xy xz yz"), "i,j,sx,sy\n0,1,0,-1\n"),
        (
            "10 0 0 avec\n3 10 0 bvec\n0 0 1 cvec\n0 0 -0.5 abc origin".to_owned(),
            "i,j,sx,sy\n0,1,0,-1\n",
        ),
    ] {
        let sandbox = Sandbox::with("a", upright.replace(bounds, &bounds_now));
        sandbox.succeeds("pairs a --cutoff 1.2 --wrap --out pairs.csv");
        assert_eq!(sandbox.read("pairs.csv"), pairs);
    }
}

#[test]
fn a_faulty_data_file_is_refused_with_its_line() {
    let good = data("Atoms # atomic", ATOMIC);
    for (from, to, cause) in [
        (
            " # atomic",
            "",
            "line 15: the Atoms section does not name its style",
        ),
        (
            "# atomic",
            "# full",
            "line 17: the row has 5 values for 7 columns",
        ),
        (
            "2 atoms",
            "3 atoms",
            "claims 3 atoms, but is cut off after 2",
        ),
        (
            "2 atoms",
            "99999999999 atoms",
            "line 3: the frame claims 99999999999 atoms",
        ),
        ("0 10 ylo", "0 ten ylo", "line 8: a bound of the box"),
        (
            "Atoms # atomic",
            "Bonds",
            "cut off before its Atoms section",
        ),
        (
            "9.5 2 0\n",
            "9.5 2 0\nVelocities\n8 0 0 0\n",
            "line 20: no atom has the id 8",
        ),
    ] {
        Sandbox::with("a", good.replace(from, to)).refuses("pairs a --radius 1", &[cause]);
    }
    Sandbox::with("a", &good).refuses(
        "pairs a --radius 1 --atom-style full",
        &["line 15", "is atomic"],
    );
    Sandbox::with("a", good.replace(" # atomic", "")).refuses(
        "pairs a --radius 1 --atom-style ful",
        &["unknown atom style", "full"],
    );
    Sandbox::with("a", "x,y,r\n0,0,1\n")
        .refuses("pairs a --atom-style full", &["not a LAMMPS data file"]);
}

#[test]
fn xyz_is_read_plain_or_extended_and_frame_by_frame() {
    let properties =
        r#"note="Properties=a \" b" Properties = species:S:1:velo:R:3:pos:R:3:radius:R:1"#;
    for (text, options, vx) in [
        (
            "2\n\nH 1 2 0\nO 3 2 0 extra\n".to_owned(),
            "--radius 0.5",
            0.0,
        ),
        (
            "1\nfirst\n8 7 7 0\n 2\nsecond\n1 1 2 0\n8 3 2 0\n\n".to_owned(),
            "--radius 0.5 --frame last",
            0.0,
        ),
        (
            format!("2\n{properties}\nH 4 0 0 1 2 0 0.5\nO 4 0 0 3 2 0 0.5\n"),
            "",
            4.0,
        ),
    ] {
        let read = bodies(
            &Sandbox::with("a", text),
            &format!("a {options}"),
            "x,y,radius,vx",
        );
        assert_eq!(read, [[1.0, 2.0, 0.5, vx], [3.0, 2.0, 0.5, vx]]);
    }
    let table = Sandbox::with("a", "1\nname y x r\nball 2 1 0.5\n");
    assert_eq!(bodies(&table, "a", "x,y,radius"), [[1.0, 2.0, 0.5]]);
}

#[test]
fn the_lattice_and_pbc_say_what_wraps_even_for_one_atom() {
    for (comment, pairs) in [
        (r#"Lattice="2 0 0 0 2 0 0 0 2""#, 3),
        ("lattice=[[2, 0, 0], [0, 2, 0], [0, 0, 2]] pbc=[T, F, T]", 2),
        (r#"lattice=5.43 Lattice="2 0 0 0 2 0 0 0 0" pbc=T"#, 2),
        ("relaxed, with lattice = 5.43 and properties = unknown", 0),
        (r#"pbc="T F F" Lattice="2 0 0 0 0 0 0 0 0""#, 1),
    ] {
        let sandbox = Sandbox::with("a.xyz", format!("1\n{comment}\nPo 0 0 0\n"));
        assert_eq!(
            sandbox.json("pairs a.xyz --cutoff 2.1")["pairs"],
            pairs,
            "{comment}"
        );
    }
}

#[test]
fn a_faulty_xyz_file_is_refused_with_its_line() {
    for (text, cause) in [
        (
            "3\n\nH 0 0 0\nH 1 1 1\n",
            "claims 3 atoms, but is cut off after 2",
        ),
        (
            "1\n\nH 0 0 0\nH 1 1 1\n",
            "line 4: the frame claims 1 atoms, but has more rows",
        ),
        ("1\n\nH 0 0\n", "line 3: the row has 3 values for 4 columns"),
        (
            "1\nProperties=species:S:1:pos:R\nH 0 0 0\n",
            "line 2: Properties has",
        ),
        (
            "1\nProperties=a:R:99999999999\nH 0 0 0\n",
            "line 2: Properties has",
        ),
        (
            "1\nLattice=\"1 2\"\nH 0 0 0\n",
            "line 2: the Lattice has 2 numbers",
        ),
        (
            "1\nLattice=\"1 1 1\" pbc=\"T F\"\nH 0 0 0\n",
            "line 2: pbc is",
        ),
    ] {
        Sandbox::with("a.xyz", text).refuses("pairs a.xyz --radius 1", &[cause]);
    }
}

#[test]
fn ase_s_edges_after_the_rows_are_the_cell() {
    let frame = "1\n\nPo 0 0 0\nVEC1 2 0 0\nVEC2 0 2 0\n";
    let result = Sandbox::with("a.xyz", frame.repeat(2)).json("pairs a.xyz --cutoff 2.1 --frame 1");
    assert_eq!(
        (&result["pairs"], &result["wrapped"]),
        (&2.into(), &"xy".into())
    );
}

#[test]
fn a_hybrid_s_sub_styles_must_fit_its_rows() {
    let rows = ["7 1 2 2 0 7 0.5 2500 0 0 0", "3 1 4 2.5 0 7 0.5 2500 0 0 0"];
    let sandbox = Sandbox::with("a", data("Atoms # hybrid", rows));
    assert_eq!(
        sandbox.json("pairs a --atom-style hybrid,bond,sphere")["pairs"],
        0
    );
    assert_eq!(sandbox.json("pairs a --cutoff 3")["pairs"], 1);
    sandbox.refuses(
        "pairs a --atom-style hybrid,sphere",
        &["line 17", "11 values for 7 columns"],
    );
    sandbox.refuses("pairs a", &["--atom-style hybrid,bond,sphere"]);
    sandbox.refuses("run a --radius 1", &["masses and spins", "--atom-style"]);
    sandbox.succeeds("run a --radius 1 --steps 0 --atom-style hybrid");
    sandbox.write(
        "b",
        data(
            "Atoms # hybrid",
            ["7 1 2 2 0 7 0.5 2500 0.5 0", "3 1 4 2 0 7 0.5 2500 0.5 0"],
        ),
    );
    sandbox.refuses("pairs b --atom-style hybrid,sphere", &["image flag"]);
}

#[test]
fn a_data_file_gives_masses_and_spins() {
    let spins = "\nVelocities\n\n3 0 0 0 0 0 0\n7 0 0 0 0 0 5\n";
    let spheres = data("Atoms # sphere", ["7 1 0.5 2500 2 2 0", "3 1 0 4 5 5 0"]) + spins;
    let sandbox = Sandbox::with("a", &spheres);
    // As in LAMMPS, a disc weighs what a sphere does, and a point its density.
    assert_eq!(
        bodies(&sandbox, "a --radius 1", "mass,spin"),
        [[163.62462, 5.0], [4.0, 0.0]]
    );
    sandbox.write("a", spheres.replace("0 0 5\n", "1 0 5\n"));
    assert_eq!(
        bodies(&sandbox, "a --radius 1", "spin_x,spin_z")[0],
        [1.0, 5.0]
    );

    let labelled = "Atom Type Labels\n\n1 C\n2 H\n\nMasses\n\nC 12 # carbon\n2 1.5";
    for text in [
        data("Atoms # atomic", ["7 1 1 2 0", "3 H 9.5 2 0"]),
        data("Atoms # template", ["7 1 1 1 1 1 2 0", "3 1 1 2 2 9.5 2 0"]),
    ] {
        sandbox.write(
            "a",
            text.replace("1 atom t", "2 atom t")
                .replace("Masses\n\n1 1", labelled),
        );
        assert_eq!(bodies(&sandbox, "a --radius 1", "mass"), [[12.0], [1.5]]);
    }
}

#[test]
fn momenta_give_velocities_by_the_masses_or_the_elements() {
    let xyz = |columns: &str, rows: &str| {
        Sandbox::with(
            "a.xyz",
            format!("2\nProperties=species:S:1:pos:R:3:{columns}\n{rows}"),
        )
    };
    let read = |sandbox| bodies(&sandbox, "a.xyz --radius 0.5", "vx,vy,mass");
    assert_eq!(
        read(xyz(
            "masses:R:1:momenta:R:3",
            "Ar 1 1 0 2 6 0 0\nAr 3 2 0 4 0 -4 0\n"
        )),
        [[3.0, 0.0, 2.0], [0.0, -1.0, 4.0]]
    );
    assert_eq!(
        read(xyz(
            "momenta:R:3",
            "Ar 1 1 0 79.896 0 0\n29 3 2 0 0 -63.546 0\n"
        )),
        [[2.0, 0.0, 39.948], [0.0, -1.0, 63.546]]
    );
    let unknown = xyz("momenta:R:3", "Ar 1 1 0 1 0 0\nX 3 2 0 0 1 0\n");
    unknown.refuses("run a.xyz --radius 0.5", &["line 4", "without a mass"]);
    unknown.succeeds("pairs a.xyz --radius 0.5");
}

#[test]
fn a_last_line_with_no_end_is_whole_only_if_it_has_all_its_digits() {
    let xyz = "2\n\nH 0 0 0.125\nH 1 1 1.125";
    assert_eq!(
        Sandbox::with("a", xyz).succeeds("pairs a --radius 1").err,
        ""
    );
    let velocities = data("Atoms # atomic", ATOMIC) + "\nVelocities\n\n3 0 0 0.125\n7 0 0 1.125";
    for whole in [xyz, &velocities] {
        for lost in 1..=4 {
            let sandbox = Sandbox::with("a", &whole[..whole.len() - lost]);
            sandbox.refuses("pairs a --radius 0.1", &["may be cut off"]);
        }
    }
}
