#![no_main]

use marbles::lab::Results;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(results) = Results::from_json(bytes) {
        std::hint::black_box((
            results.to_string(),
            results.html(),
            results.markdown(),
            results.csv(),
        ));
        let copy = Results::from_json(results.to_json().as_bytes()).unwrap();
        assert_eq!(copy.to_json(), results.to_json());
        let _ = results.against(&copy);
    }
});
