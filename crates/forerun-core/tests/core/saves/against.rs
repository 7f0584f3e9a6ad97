//! Saves against a base.

use forerun_core::{
    LoadError, Replay, ReplayWriter, Rng, SaveError, SaveInfo, SaveOptions, Simulation, load,
    load_against, save, save_against,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Mine {
    log: Vec<usize>,
    cells: Vec<u32>,
}

impl Mine {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            log: Vec::new(),
            cells: (0..10_000).map(|_| rng.next_u32()).collect(),
        }
    }
}

impl Simulation for Mine {
    type Input = usize;

    fn advance(&mut self, &cell: &usize) {
        self.log.push(cell);
        self.cells[cell] = 0;
    }
}

/// A base, the game a little later, and its save against the base.
fn dug() -> (Vec<u8>, Mine, Vec<u8>) {
    let mut mine = Mine::new(1);
    let base = save(&mine).unwrap();
    (0..10).for_each(|cell| mine.advance(&(cell * 900)));
    let bytes = save_against(&base, &mine).unwrap();
    (base, mine, bytes)
}

#[test]
fn it_holds_only_what_changed() {
    let (base, mine, bytes) = dug();
    assert!(base.len() > 50_000 && bytes.len() < 400, "{}", bytes.len());
    assert_eq!(load_against::<Mine>(&base, &bytes).unwrap(), mine);
    assert_eq!(SaveInfo::of(&bytes).unwrap().version, 0);
}

#[test]
fn a_wrong_missing_or_broken_base_is_named() {
    let (base, mine, bytes) = dug();
    let error = |base: &[u8], bytes: &[u8]| load_against::<Mine>(base, bytes).unwrap_err();
    for other in [save(&Mine::new(2)), save(&mine)] {
        let error = error(&other.unwrap(), &bytes);
        assert!(matches!(error, LoadError::WrongBase { build: None, .. }));
    }
    assert!(matches!(load::<Mine>(&bytes), Err(LoadError::NoBase)));
    assert!(matches!(error(&base, &base), LoadError::WrongKind { .. }));
    assert!(matches!(
        load_against::<u8>(&base, &bytes),
        Err(LoadError::WrongKind { .. })
    ));

    let mut flipped = base.clone();
    flipped[1000] ^= 1;
    let replay = ReplayWriter::new(Vec::new(), &mine).unwrap();
    for (bad, reason) in [
        (&[][..], "is empty"),
        (&base[..500], "is cut short"),
        (&flipped, "is damaged"),
        (&bytes, "was saved against a base"),
        (&replay.finish(&mine).unwrap(), "holds `replay`"),
    ] {
        let (LoadError::BadBase(loading), Err(SaveError::BadBase(saving))) =
            (error(bad, &bytes), save_against(bad, &mine))
        else {
            panic!("a base that {reason} was taken");
        };
        assert!(loading.to_string().contains(reason), "{loading}");
        assert!(saving.to_string().contains(reason), "{saving}");
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_named() {
    let (base, _, bytes) = dug();
    for at in 8..bytes.len() {
        let cut = load_against::<Mine>(&base, &bytes[..at]);
        assert!(matches!(cut, Err(LoadError::Truncated)));
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        let flipped = load_against::<Mine>(&base, &flipped);
        assert!(matches!(flipped, Err(LoadError::Damaged)));
    }
}

#[test]
fn a_checkpoint_survives_an_update() {
    #[derive(Deserialize)]
    #[serde(rename = "Mine")]
    struct Later {
        cells: Vec<u32>,
        gold: Option<u8>,
    }
    let (base, mine, _) = dug();
    let options = SaveOptions::new().against(&base).lenient();
    let bytes = options.version(1).save(&mine).unwrap();
    assert_eq!(SaveInfo::of(&bytes).unwrap().version, 1);
    // The new version has built and saved the level for itself.
    let base = SaveOptions::new().version(2).save(&Mine::new(1)).unwrap();
    let later: Later = options.against(&base).version(2).load(&bytes).unwrap();
    assert_eq!((later.cells, later.gold), (mine.cells, None));
}

#[test]
fn a_replay_holds_the_level_once() {
    let mut mine = Mine::new(3);
    let level_bytes = save(&mine).unwrap().len();
    let writer = ReplayWriter::new(Vec::new(), &mine).unwrap();
    let mut writer = writer.keyframe_every(5);
    for cell in 0..52 {
        writer.record(&mine, &cell).unwrap();
        mine.advance(&cell);
    }
    let bytes = writer.finish(&mine).unwrap();
    assert!(bytes.len() < level_bytes + 6000, "{}", bytes.len());
    let replay = Replay::<Mine>::load(&bytes).unwrap();
    replay.verify().unwrap();
    assert_eq!(replay.seek(52).unwrap(), mine);
}
