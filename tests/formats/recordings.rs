//! Choosing a frame; folders, gzip, interleaved tables and Broadmark's scenes.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::dumps::{UPRIGHT, frame};
use crate::{Sandbox, bodies};

/// A frame with one body for each 500 steps, in a chain whose last link comes first in the file.
fn pour(step: usize) -> String {
    let rows: Vec<String> = (0..step / 500)
        .rev()
        .map(|id| format!("{} 0 {id} 0 0.6", id + 1))
        .collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    frame(UPRIGHT, "id x y z radius", &rows).replace("TIMESTEP\n0", &format!("TIMESTEP\n{step}"))
}

fn steps() -> impl Iterator<Item = usize> {
    (0..=10_000).step_by(500)
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_frame_is_chosen_by_number_and_keeps_the_order_of_its_rows() {
    let sandbox = Sandbox::with("pour.dump", steps().map(pour).collect::<String>());
    let result = sandbox.json("pairs pour.dump --frame last");
    assert_eq!(
        (&result["bodies"], &result["pairs"]),
        (&20.into(), &19.into())
    );
    assert_eq!(
        bodies(&sandbox, "pour.dump --frame 3", "y"),
        [[2.0], [1.0], [0.0]]
    );
    assert!(
        sandbox
            .succeeds("pairs pour.dump")
            .err
            .contains("--frame chooses another")
    );
    sandbox.refuses(
        "pairs pour.dump --frame 21",
        &["there is no frame 21: it has 21"],
    );
    sandbox.refuses("compare pour.dump --frame 2", &["--start"]);
    let race = sandbox.succeeds("compare pour.dump --strategies grid --threads 1");
    assert!(race.out.contains("a frame for 1 to 20 bodies"));
}

#[test]
fn a_folder_is_one_recording_in_order_of_step() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("pour")).unwrap();
    sandbox.write("pour/.hidden", "no bodies");
    // Names that sort backwards even by their numbers.
    steps().for_each(|step| sandbox.write(&format!("pour/{}.dump", 10_000 - step), pour(step)));
    assert_eq!(sandbox.json("pairs pour --frame 7")["bodies"], 7);
    let race = sandbox.succeeds("compare pour --strategies grid --threads 1");
    assert!(race.out.contains("a frame for 1 to 20 bodies"));

    sandbox.write("pour/notes.txt", "x,y,r\n0,0,1\n");
    sandbox.refuses(
        "pairs pour --frame last",
        &["notes.txt", "no place among the dumps"],
    );
    sandbox.write("tables/1.csv", "x,y,r\n0,0,1\n");
    sandbox.write("tables/2.csv", "x,y,z,r\n0,0,0,1\n");
    sandbox.refuses("pairs tables --frame last", &["2.csv", "other axes"]);
}

#[test]
fn a_recording_that_leaves_its_plane_is_3d() {
    let flat = "frame,x,y,z,r\n0,1,1,0,1\n0,2,2,0,1\n1,3,3,0,1\n";
    for (table, dimensions) in [(flat.to_owned(), 2), (format!("{flat}1,4,4,1,1\n"), 3)] {
        let race = Sandbox::with("a.csv", table)
            .json("compare a.csv --strategies grid --threads 1 --frames 6");
        assert_eq!(race["rows"][0]["dimensions"], dimensions);
    }
}

#[test]
fn a_table_sorted_by_track_is_gathered_into_frames() {
    let header = "LABEL,TRACK_ID,POSITION_X,POSITION_Y,FRAME,RADIUS\nLabel,Track ID,X,Y,Frame,R\n,,(pixel),(pixel),,(pixel)\n";
    let table = format!("{header}a,0,1,0,10,1\nb,0,2,0,9,1\nc,1,3,0,9,1\nd,1,4,0,10,1\n");
    let sandbox = Sandbox::with("spots.csv", &table);
    assert_eq!(bodies(&sandbox, "spots.csv", "x"), [[2.0], [3.0]]);
    assert_eq!(bodies(&sandbox, "spots.csv --frame 1", "x"), [[1.0], [4.0]]);
    if cfg!(unix) {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(table.as_bytes()).unwrap();
        drop(writer);
        let output = sandbox
            .command("pairs /dev/stdin")
            .stdin(reader)
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr)
                .contains("line 5: frame 9 comes after a later one")
        );
    }
}

#[test]
fn every_kind_of_input_may_be_packed() {
    let sandbox = Sandbox::with("a.toml.gz", gzip("bodies_file = 'b'\n"));
    sandbox.write("b", [gzip(pour(5_000)), gzip(pour(5_500))].concat());
    let hash = sandbox.json("run a.toml.gz --steps 0 --frame last --save state")["hash"].clone();
    sandbox.write("c", gzip(fs::read(sandbox.path("state")).unwrap()));
    let resumed = sandbox.json("run c --steps 0");
    assert_eq!((&resumed["bodies"], &resumed["hash"]), (&11.into(), &hash));

    let whole = gzip(pour(10_000));
    for length in [5, whole.len() / 2, whole.len() - 2] {
        sandbox.write("cut", &whole[..length]);
        sandbox.refuses("pairs cut", &["cut", "damaged or cut off"]);
    }
}

#[test]
fn a_small_file_that_unpacks_without_end_is_refused() {
    let filler = gzip(format!("#{}\n", "a".repeat(999_998)));
    let sandbox = Sandbox::with(
        "a.gz",
        [gzip("x,y,r\n0,0,1\n"), filler.repeat(2_000)].concat(),
    );
    sandbox.refuses("pairs a.gz", &["a.gz", "200 times its size"]);
}

#[test]
fn other_binary_formats_are_refused_by_name() {
    for (bytes, name) in [
        (&b"\xdf\x65\xdf\x65\xdf\x65\xdf\x65\x01"[..], "a GSD file"),
        (b"T\0\0\0CORD\x05", "a DCD trajectory"),
        (b"\xf6\xff\xff\xff\xff\xff\xff\xffDUMPCUSTOM", "binary2txt"),
        (b"BZh91AY&SY", "bzip2"),
    ] {
        Sandbox::with("a", bytes).refuses("pairs a", &[name]);
        Sandbox::with("a", gzip(bytes)).refuses("pairs a", &[name]);
    }
}

#[test]
fn an_exported_scene_has_broadmark_s_layout_and_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("export mixed --bodies 200 --frames 3 --out a.aabbs");
    let bytes = fs::read(sandbox.path("a.aabbs")).unwrap();
    assert_eq!(bytes.len(), 256 + 16 + 32 + 3 * 200 * 32);
    assert_eq!(
        (&bytes[..6], &bytes[256..264]),
        (&b"mixed\0"[..], &[200, 0, 0, 0, 2, 0, 0, 0][..])
    );
    let original = sandbox.json("pairs mixed --bodies 200 --dimensions 3 --boxes");
    let read = sandbox.json("pairs a.aabbs");
    assert_eq!(
        (&read["pairs"], &read["dimensions"]),
        (&original["pairs"], &3.into())
    );

    let inverted = [&bytes[..304], &f32::MAX.to_le_bytes(), &bytes[308..]].concat();
    for (damaged, cause) in [
        (bytes[..100].to_vec(), "cut off within its header"),
        (bytes[..bytes.len() - 1].to_vec(), "cut off within frame 2"),
        (
            [&bytes[..], &[0]].concat(),
            "more data than its header claims",
        ),
        (inverted, "frame 0, object 0: the box is inverted"),
    ] {
        sandbox.write("b.aabbs", damaged);
        sandbox.refuses("pairs b.aabbs --frame last", &[cause]);
    }
    sandbox.write("pour.dump", steps().map(pour).collect::<String>());
    sandbox.refuses(
        "export pour.dump --out c.aabbs",
        &["the same count of bodies"],
    );
}

#[test]
fn an_export_meets_what_broadmark_asserts_and_assumes() {
    let sandbox = Sandbox::with("粒子", "x,y,z,r\n100,-70,5,1\n130,-50,6,1\n");
    sandbox.write("point.csv", "x,y,r\n0,0,0\n");
    for input in [
        "粒子",
        "point.csv",
        "pile --bodies 30 --frames 1",
        "mixed --bodies 30 --frames 2",
    ] {
        sandbox.succeeds(&format!("export {input} --out a.aabbs"));
        let bytes = fs::read(sandbox.path("a.aabbs")).unwrap();
        assert!(
            bytes[0].is_ascii_graphic() && bytes[260..264] == [1, 0, 0, 0],
            "{input}"
        );
        let numbers = Vec::from_iter(
            bytes[272..]
                .as_chunks()
                .0
                .iter()
                .map(|word| f32::from_le_bytes(*word)),
        );
        let [world, boxes @ ..] = numbers.as_chunks::<8>().0 else {
            panic!()
        };
        assert_eq!(boxes.len(), 2 * usize::from(bytes[256]));
        for (axis, scale) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, 1.1)]) {
            let [low, high] = [axis, 4 + axis].map(|index| world[index] * scale);
            let is_inside = |corners: &[f32; 8]| low <= corners[axis] && corners[4 + axis] <= high;
            assert!(
                low < high && boxes.iter().all(is_inside),
                "{input}: {world:?}"
            );
        }
    }
}
