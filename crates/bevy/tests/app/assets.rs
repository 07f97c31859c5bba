use std::path::Path;

use bevy_app::prelude::*;
use bevy_asset::AssetLoadFailedEvent;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use gumption::bt::{self, Tree};
use gumption::prelude::*;
use gumption::utility::{Host, Loaded, Script};
use gumption::{HandOff, Save};
use gumption_bevy::prelude::*;
use gumption_bevy::{AiFile, Followed, Follows, ScriptPlugin, TreePlugin};
use serde::{Deserialize, Serialize};

use crate::rig::*;

/// An app that reads its assets from memory.
struct Studio {
    app: App,
    files: Dir,
}

impl Studio {
    fn new<S: Species>(plugin: impl Plugin) -> Self {
        let files = Dir::default();
        let root = files.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let app = app_with::<S>(Update, |app| {
            app.register_asset_source(AssetSourceId::Default, source)
                .add_plugins((AssetPlugin::default(), plugin));
        });
        Self { app, files }
    }

    fn open<T: Send + Sync>(&mut self, path: &'static str, text: impl AsRef<[u8]>) -> Follows<T> {
        self.files.insert_asset(Path::new(path), text.as_ref().to_vec());
        let handle = self.app.world().resource::<AssetServer>().load(path);
        self.settle::<T>().unwrap();
        Follows(handle)
    }

    /// Saves a file, and tells Bevy as its file watcher would.
    fn edit<T: Send + Sync + 'static>(
        &mut self,
        path: &'static str,
        text: &str,
    ) -> Result<(), String> {
        self.files.insert_asset_text(Path::new(path), text);
        self.app.world().resource::<AssetServer>().reload(path);
        self.settle::<T>()
    }

    /// Runs frames until a load has ended.
    fn settle<T: Send + Sync + 'static>(&mut self) -> Result<(), String> {
        for _ in 0..30_000 {
            self.app.update();
            let world = self.app.world_mut();
            let mut failures = world.resource_mut::<Messages<AssetLoadFailedEvent<AiFile<T>>>>();
            if let Some(failure) = failures.drain().next() {
                return Err(failure.error.to_string());
            }
            let mut events = world.resource_mut::<Messages<AssetEvent<AiFile<T>>>>();
            if events
                .drain()
                .any(|it| matches!(it, AssetEvent::Added { .. } | AssetEvent::Modified { .. }))
            {
                return Ok(());
            }
            std::thread::sleep(FRAME / 100);
        }
        panic!("the file never loaded");
    }
}

#[derive(WorldState, Clone)]
struct Cat {
    hunger: f32,
}

type CatScript = Script<Cat, &'static str>;

impl Species for Cat {
    type Brain = Decider<Loaded<&'static str>, HandOff<&'static str>>;
    type Action = &'static str;
    type Params = Followed<'static, 'static, CatScript>;
}

fn cattery() -> Studio {
    Studio::new::<Cat>(ScriptPlugin(
        Host::<Cat, _>::new().action("eat", "eat").action("nap", "nap"),
    ))
}

fn cat() -> Agent<Cat> {
    Agent::new(Cat { hunger: 0.5 }, Decider::default())
}

fn script(nap: f32) -> String {
    format!(
        "+\n = Eat : SumOfChildren\n hunger\n -> eat\n = Nap : FixedScore(score: {nap})\n -> nap"
    )
}

#[test]
fn an_agent_waits_for_its_script_and_follows_each_good_edit() {
    let mut studio = cattery();
    let cat = studio.app.spawn((cat(), Follows::<CatScript>(Handle::default())));
    studio.app.frames(2);
    assert_eq!(studio.app.agent::<Cat>(cat).status(), None);
    let follows = studio.open::<CatScript>("cat.uai", script(0.1));
    studio.app.world_mut().entity_mut(cat).insert(follows);
    studio.app.update();
    assert_eq!(studio.app.told::<Cat>(), "+eat");

    studio.edit::<CatScript>("cat.uai", &script(0.2)).unwrap();
    assert_eq!(studio.app.told::<Cat>(), "", "an action that still wins goes on");
    studio.edit::<CatScript>("cat.uai", &script(0.9)).unwrap();
    assert_eq!(studio.app.told::<Cat>(), "-eat +nap");

    let error = studio.edit::<CatScript>("cat.uai", &script(0.1).replace("hunger", "hungr"));
    let error = error.unwrap_err();
    assert!(error.contains("cat.uai:3") && error.contains("hungr"), "{error}");
    studio.app.agent::<Cat>(cat).state.hunger = 1.0;
    studio.app.update();
    assert_eq!(studio.app.told::<Cat>(), "-nap +eat", "the last good script runs on");
    studio.edit::<CatScript>("cat.uai", &script(2.0)).unwrap();
    assert_eq!(studio.app.told::<Cat>(), "-eat +nap");
}

#[test]
fn each_agent_follows_its_own_script_however_that_was_saved() {
    let mut studio = cattery();
    let windows = format!("\u{FEFF}{}", script(0.9).replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [("a.uai", script(0.1).into()), ("b.uai", windows.into()), ("c.uai", utf16)];
    let follows = files.map(|(path, bytes): (_, Vec<u8>)| studio.open::<CatScript>(path, bytes));
    let cats = follows.map(|follows| studio.app.spawn((cat(), follows)));
    studio.app.update();
    assert_eq!(cats.map(|cat| studio.app.doing::<Cat>(cat).unwrap()), ["eat", "nap", "nap"]);
}

#[test]
fn taking_the_script_away_halts_the_agent() {
    let mut studio = cattery();
    let follows = studio.open::<CatScript>("cat.uai", script(0.1));
    let cat = studio.app.spawn((cat(), follows));
    studio.app.update();
    studio.app.world_mut().entity_mut(cat).remove::<Follows<CatScript>>();
    assert_eq!(studio.app.told::<Cat>(), "+eat -eat");
    assert!(studio.app.agent::<Cat>(cat).brain.running().is_none());
}

#[derive(WorldState, Clone, Default, Serialize, Deserialize)]
struct Dog {
    log: String,
}

/// Logs its letter in each tick, and a full stop at a halt.
#[derive(Behavior, Clone, Debug, Serialize, Deserialize)]
#[behavior(context = Cx<'_, Dog>)]
enum Trick {
    #[behavior(tick = |cx| cx.state.log.push(*letter))]
    Yap { letter: char },
    #[behavior(tick = |cx| { cx.state.log.push(*letter); Status::Running })]
    #[behavior(halt = |cx| cx.state.log.push('.'))]
    Howl { letter: char },
}

type DogTree = Tree<Dog, Trick>;

impl Species for Dog {
    type Brain = bt::Loaded<Dog, Trick>;
    type Action = ();
    type Params = Followed<'static, 'static, DogTree>;
}

const TRICKS: &str = "(root: Sequence([Do(Yap(letter: 'a')), Do(Howl(letter: 'o'))]))";

fn kennel(path: &'static str, tree: &str, dog: Agent<Dog>) -> (Studio, Entity) {
    let mut studio = Studio::new::<Dog>(TreePlugin(bt::Host::<Dog, Trick>::new()));
    let follows = studio.open::<DogTree>(path, tree);
    let dog = studio.app.spawn((dog, follows));
    studio.app.frames(2);
    (studio, dog)
}

#[test]
fn an_edited_tree_halts_the_old_one_and_starts_afresh() {
    let (mut studio, dog) = kennel("dog.tree.ron", TRICKS, Agent::default());
    let error = studio.edit::<DogTree>("dog.tree.ron", &TRICKS.replace("Yap", "Yip")).unwrap_err();
    assert!(error.contains("dog.tree.ron:1") && error.contains("Yip"), "{error}");
    studio.edit::<DogTree>("dog.tree.ron", &TRICKS.replace("'o'", "'u'")).unwrap();
    let mut log: Vec<char> = studio.app.agent::<Dog>(dog).state.log.chars().collect();
    log.dedup();
    assert_eq!(String::from_iter(log), "ao.au");
}

#[test]
fn a_tree_loads_from_json_under_any_name() {
    let json = r#"{"root": {"Do": {"Yap": {"letter": "j"}}}}"#;
    let (mut studio, dog) = kennel("dog.json", json, Agent::default());
    assert_eq!(studio.app.agent::<Dog>(dog).state.log, "jj");
}

#[test]
fn a_saved_agent_goes_on_in_the_same_tree_and_restarts_in_another() {
    let (mut studio, dog) = kennel("dog.tree.ron", TRICKS, Agent::default());
    let save = Save::new(studio.app.agent::<Dog>(dog), &()).unwrap();
    for (tree, log) in [(TRICKS, "aoooo"), (&TRICKS.replace("'o'", "'u'"), "aoo.auu")] {
        let (mut studio, dog) = kennel("dog.tree.ron", tree, save.load(&()).unwrap());
        assert_eq!(studio.app.agent::<Dog>(dog).state.log, log);
    }
}
