//! Dumps that hold parts of one step, and steps that are out of order.

use crate::dumps::{UPRIGHT, frame};
use crate::{Sandbox, bodies};

/// Each body stands at its id plus the step.
fn part(step: u32, ids: &[u32]) -> String {
    let rows = Vec::from_iter(ids.iter().map(|id| format!("{id} {} 0 0.5", id + step)));
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    frame(UPRIGHT, "id x y radius", &rows).replace("TIMESTEP\n0", &format!("TIMESTEP\n{step}"))
}

fn folder(files: &[(&str, &[String])]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, parts) in files {
        sandbox.write(&format!("run/{name}"), parts.concat());
    }
    sandbox
}

#[track_caller]
fn assert_frames(sandbox: &Sandbox, frames: &[&[f32]]) {
    for (number, x) in frames.iter().enumerate() {
        assert_eq!(
            bodies(sandbox, &format!("run --frame {number}"), "x").concat(),
            *x
        );
    }
    sandbox.refuses(
        &format!("pairs run --frame {}", frames.len()),
        &["there is no frame"],
    );
}

#[test]
fn the_parts_of_a_step_are_one_frame_however_they_are_filed() {
    let [a, b, c] = [part(0, &[1, 5]), part(0, &[]), part(0, &[2, 7])];
    let [d, e, f] = [part(10, &[1]), part(10, &[5, 7]), part(10, &[2])];
    let all = [a, b, c, d, e, f];
    let by_processor = [0, 1, 2].map(|rank| [all[rank].clone(), all[3 + rank].clone()]);
    let names = ["d.0.0", "d.0.1", "d.0.2", "d.10.0", "d.10.1", "d.10.2"];
    for sandbox in [
        folder(&Vec::from_iter(names.into_iter().zip(all.chunks(1)))),
        folder(&[
            ("d.0", &by_processor[0]),
            ("d.1", &by_processor[1]),
            ("d.2", &by_processor[2]),
        ]),
        folder(&[("joined", &all)]),
    ] {
        assert_frames(
            &sandbox,
            &[&[1.0, 5.0, 2.0, 7.0], &[11.0, 15.0, 17.0, 12.0]],
        );
        assert_eq!(sandbox.json("pairs run")["pairs"], 1);
        let race = sandbox.json("compare run --strategies grid --threads 1 --frames 6");
        assert_eq!(race["rows"][0]["bodies"], 4);
    }
}

#[test]
fn a_restart_repeats_its_step_and_is_no_part() {
    let [first, again, last] = [0, 10, 20].map(|step| part(step, &[1]));
    let sandbox = folder(&[("a", &[first, again.clone()]), ("b", &[again, last])]);
    assert_frames(&sandbox, &[&[1.0], &[11.0], &[11.0], &[21.0]]);
}

#[test]
fn files_that_may_not_be_parts_are_refused() {
    let run = [part(0, &[1]), part(10, &[1])];
    folder(&[("a", &run), ("b", &run)]).refuses("pairs run", &["run/a and run/b", "two runs"]);
    let nameless = [1, 2].map(|id| [part(0, &[id]).replace("ATOMS id", "ATOMS type")]);
    folder(&[("a", &nameless[0]), ("b", &nameless[1])])
        .refuses("pairs run", &["step 0", "id column"]);
}

#[test]
fn a_part_that_is_cut_off_spoils_its_own_step_alone() {
    let cut = [part(0, &[2]), "ITEM: TIMESTEP\n10\nITEM: NUM".to_owned()];
    let sandbox = folder(&[("a", &[part(0, &[1]), part(10, &[1])]), ("b", &cut)]);
    assert_eq!(sandbox.json("pairs run")["bodies"], 2);
    sandbox.refuses("pairs run --frame 1", &["run/b", "cut off"]);
}

#[test]
fn steps_that_go_backwards_are_refused_where_the_order_matters() {
    let sandbox = Sandbox::with("a", [0, 20, 10].map(|step| part(step, &[1])).concat());
    sandbox.refuses(
        "pairs a --frame last",
        &["go backwards", "--frame 1", "--frame 2"],
    );
    assert_eq!(bodies(&sandbox, "a --frame 2", "x"), [[11.0]]);
    let race = "compare a --strategies grid --threads 1 --frames 6";
    sandbox.refuses(race, &["go backwards at frame 2", "--start 2"]);
    sandbox.succeeds(&format!("{race} --start 2"));

    sandbox.write("a.csv", "frame,x,y,r\n2,2,0,1\n1,1,0,1\n0,0,0,1\n");
    assert_eq!(bodies(&sandbox, "a.csv --frame last", "x"), [[2.0]]);
}
