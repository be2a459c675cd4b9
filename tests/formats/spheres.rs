//! Worlds of spheres from scene files and body files, and back out.

use std::f32::consts::PI;

use crate::meshes::final_height;
use crate::{Sandbox, bodies};

#[test]
fn a_scene_with_three_numbers_in_its_vectors_holds_spheres() {
    let scene = "[defaults]\ndensity = 3\n[[plane]]\nnormal = [0, 2, 0]\npoint = [9, -1, 9]\n\
                 [[body]]\nposition = [1, 2, 3]\nradius = 0.5\nspin = [0, 4, 0]\n";
    let sandbox = Sandbox::with("deep/a.toml", scene);
    assert_eq!(
        bodies(&sandbox, "deep/a.toml", "x,y,z,qw,spin_y,mass"),
        [[1.0, 2.0, 3.0, 1.0, 4.0, 0.5 * PI]]
    );
    assert!((final_height(&sandbox) + 0.5).abs() < 0.01);
}

#[test]
fn dimensions_do_not_mix() {
    let ball = "[[body]]\nposition = [0, 1, 2]\nradius = 1\n";
    for (scene, phrase) in [
        (format!("gravity = [0, -10]\n{ball}"), "line 3"),
        (format!("{ball}velocity = [1, 0]"), "line 4"),
        (format!("{ball}spin = 1"), "line 4"),
        (format!("{ball}[[chain]]\npoints = []"), "a chain is 2D"),
        (
            "gravity = [0, 0]\n[[mesh]]\nfile = 'a.obj'".to_owned(),
            "a mesh is 3D",
        ),
        (format!("bodies_file = 'flat.csv'\n{ball}"), "have no z"),
        (
            "gravity = [0, 0]\nbodies_file = 'deep.csv'".to_owned(),
            "never flattened",
        ),
    ] {
        let sandbox = Sandbox::with("a.toml", scene);
        sandbox.write("flat.csv", "x,y,r\n0,0,1\n");
        sandbox.write("deep.csv", "x,y,z,r\n0,0,0,1\n3,4,5,1\n");
        sandbox.refuses("run a.toml", &[phrase]);
    }
    Sandbox::with("a.toml", ball).refuses("run a.toml --gravity 0,-1", &["--gravity"]);
}

#[test]
fn a_body_file_that_leaves_the_plane_makes_a_world_of_spheres() {
    for table in [
        "x,y,z,r,vz\n0,0,0,1,0\n3,4,5,1,2\n",
        "x,y,z,r,vz\n0,0,5,1,0\n3,4,5,1,2\n",
    ] {
        let sandbox = Sandbox::with("a.csv", table);
        let read = bodies(&sandbox, "a.csv", "x,y,z,vz");
        assert_eq!(read[1], [3.0, 4.0, 5.0, 2.0]);
    }
}

#[test]
fn spheres_resume_from_a_state_and_read_back_from_a_recording() {
    let (sandbox, pile) = (Sandbox::new(), "run pile --dimensions 3 --bodies 200");
    let whole = sandbox.json(&format!("{pile} --steps 40 --out end.csv --record all.csv"));
    sandbox.succeeds(&format!("{pile} --steps 25 --save half"));
    assert_eq!(sandbox.json("run half --steps 15")["hash"], whole["hash"]);
    let columns = "x,y,z,radius,vx,vy,vz,mass";
    assert_eq!(
        bodies(&sandbox, "all.csv --frame last", columns),
        sandbox.table("end.csv", columns)
    );
}
