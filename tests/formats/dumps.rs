use crate::{Sandbox, bodies};

pub const UPRIGHT: &str = "ff ff pp\n-10 10\n0 40\n-0.5 0.5";

pub fn frame(bounds: &str, columns: &str, rows: &[&str]) -> String {
    let (count, rows) = (rows.len(), rows.join("\n"));
    format!(
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n{count}\nITEM: BOX BOUNDS {bounds}\nITEM: ATOMS {columns}\n{rows}\n"
    )
}

#[test]
fn positions_come_from_the_best_columns_that_there_are() {
    for (bounds, columns, row) in [
        (
            UPRIGHT,
            "xu yu zu xs ys zs x y z radius",
            "9 9 9 0 0 0 -5 20 0 2",
        ),
        (
            UPRIGHT,
            "xu yu zu xs ys zs diameter",
            "9 9 9 0.25 0.5 0.5 4",
        ),
        (UPRIGHT, "id xu yu radius", "1 -5 20 2"),
        (
            "xy xz yz ff ff pp\n-14 10 -4\n0 40 0\n0 1 0",
            "xs ys zs radius",
            "0.35 0.5 0 2",
        ),
        (
            "abc origin ff ff pp\n0 8 0 -7\n4 0 0 16\n0 0 1 0",
            "xs ys zs radius",
            "0.5 0.5 0 2",
        ),
    ] {
        let sandbox = Sandbox::with("a.dump", frame(bounds, columns, &[row]));
        assert_eq!(
            bodies(&sandbox, "a.dump", "x,y,radius"),
            [[-5.0, 20.0, 2.0]],
            "{columns}"
        );
    }
}

#[test]
fn a_dump_is_known_by_its_content_and_keeps_its_row_order() {
    let first = frame(UPRIGHT, "id x y z", &["2 5 0 0", "1 0 5 0"]);
    let dump = format!(
        "\u{feff}ITEM: UNITS\nlj\nITEM: TIME\n0.5\n{first}{}",
        frame(UPRIGHT, "id x y z", &["1 7 7 0"])
    );
    for name in ["a.csv", "a.toml", "a"] {
        let sandbox = Sandbox::with(name, dump.replace('\n', "\r\n"));
        assert_eq!(
            bodies(&sandbox, &format!("{name} --radius 1"), "x,y"),
            [[5.0, 0.0], [0.0, 5.0]]
        );
    }
}

#[test]
fn a_dump_gives_its_spins_and_densities() {
    let columns = "x y z diameter density omegax omegay omegaz spin";
    let sandbox = Sandbox::with(
        "a.dump",
        frame(UPRIGHT, columns, &["1 2 0 0.5 2500 0 0 5 -1"]),
    );
    assert_eq!(bodies(&sandbox, "a.dump", "mass,spin"), [[163.62462, 5.0]]);
    // Seen with x across and z up, y points away.
    sandbox.write(
        "a.dump",
        frame(UPRIGHT, "x y z radius omegay", &["1 2 0 1 5", "5 2 3 1 0"]),
    );
    assert_eq!(
        bodies(&sandbox, "a.dump", "y,spin"),
        [[0.0, -5.0], [3.0, 0.0]]
    );
}

#[test]
fn a_faulty_dump_is_refused_with_its_line() {
    let good = frame(UPRIGHT, "id x y radius", &["1 0 0 1", "2 5 5 1"]);
    for (from, to, cause) in [
        (
            "ATOMS\n2",
            "ATOMS\n3",
            "line 11: the frame claims 3 atoms, but is cut off after 2",
        ),
        (
            "ATOMS\n2",
            "ATOMS\n1",
            "line 11: the frame claims 1 atoms, but has more rows",
        ),
        (
            "ATOMS\n2",
            "ATOMS\n9000000",
            "line 4: the frame claims 9000000 atoms",
        ),
        ("ATOMS\n2", "ATOMS\n-2", "line 4: the number of atoms"),
        ("2 5 5 1", "1 5 5 1", "line 11: id 1 is already on line 10"),
        ("2 5 5 1", "2 -nan 5 1", "line 11: `x` is `-nan`"),
        ("0 40", "0 forty", "line 7: a bound of the box"),
        ("radius", "type", "line 9: there is no radius"),
        (
            "NUMBER OF ATOMS",
            "NUMBER OF ENTRIES",
            "line 3: expected ITEM",
        ),
    ] {
        Sandbox::with("a.dump", good.replace(from, to)).refuses("pairs a.dump", &["a.dump", cause]);
    }
}

#[test]
fn a_dump_that_is_cut_anywhere_is_noticed() {
    let (sandbox, good) = (
        Sandbox::new(),
        frame(UPRIGHT, "id x y radius", &["1 0 0 1", "2 5 5 1.25"]),
    );
    for length in 0..good.len() {
        sandbox.write("a.dump", &good[..length]);
        sandbox.refuses("pairs a.dump", &["a.dump"]);
    }
    let unread = frame(UPRIGHT, "id x y radius fx", &["1 0 0 1 0.5"]);
    for whole in [
        unread.trim_end(),
        &format!("{good}ITE"),
        &format!("{good}ITEM: TIMESTEP\n"),
    ] {
        sandbox.write("a.dump", whole);
        assert_eq!(sandbox.succeeds("pairs a.dump").err, "");
    }
    sandbox.refuses("pairs a.dump --frame last", &["cut off"]);
}

#[test]
fn items_that_we_do_not_know_are_passed_over() {
    let dump = frame(
        UPRIGHT,
        "id type type x y z radius ",
        &["1 1 1 0 0 0 .6 ", "2 1 1 1 .1 .1 .6 "],
    );
    let labelled = dump.replace(
        "ITEM: NUMBER",
        "ITEM: LABEL\nrun1\nITEM: EMPTY\nITEM: NUMBER",
    );
    assert_eq!(
        Sandbox::with("a.dump", labelled).json("pairs a.dump --no-wrap")["pairs"],
        1
    );
}

#[test]
fn a_variable_is_no_velocity_a_column_may_repeat_and_ids_may_all_be_zero() {
    for (columns, rows, expected) in [
        (
            "x y radius v_x",
            ["3 0 1 7", "0 3 1 8"],
            [[3.0, 0.0], [0.0, 0.0]],
        ),
        (
            "x y radius vx vx",
            ["3 0 1 7 7", "0 3 1 8 8"],
            [[3.0, 7.0], [0.0, 8.0]],
        ),
        (
            "id x y radius",
            ["0 3 0 1", "0 0 3 1"],
            [[3.0, 0.0], [0.0, 0.0]],
        ),
    ] {
        let sandbox = Sandbox::with("a.dump", frame(UPRIGHT, columns, &rows));
        assert_eq!(bodies(&sandbox, "a.dump", "x,vx"), expected, "{columns}");
    }
}
