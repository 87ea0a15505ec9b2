//! What a game's scene must do, and what it is given to draw.

use std::any::Any;
use std::path::Path;

use agon_games::{Game, Values};
use agon_referee::Replay;
use egui::{Color32, Ui};

use crate::shell::{Sheet, Shell};
use crate::sound::{Cue, Passed};

/// Draws one game. It is made afresh for each match.
pub trait Scene: 'static {
    type Game: Game;

    const PACE: Pace;
    /// The bundled agents of the match that the Arena first shows.
    const OPENING: &'static [&'static str];

    const PLOTTED: Plotted;

    fn new(start: &Self::Game) -> Self;

    /// The seat's figure for the plot over the timeline, if it has one.
    fn figure(game: &Self::Game, seat: usize) -> Option<f64>;

    /// The number of the round, or game, that the last turn belonged to.
    fn round(game: &Self::Game) -> u32;

    /// Sees the state after each turn once, in order, ahead of the playhead. This is where to gather
    /// whatever spans many turns, such as a plot. Nothing past [`View::turn`] may be shown.
    fn absorb(&mut self, _game: &Self::Game) {}

    /// Fills `ui.max_rect()`. If [`View::awaited`] is set, it may return that person's encoded action.
    fn show(&mut self, ui: &mut Ui, view: &View<Self::Game>) -> Option<Vec<u8>>;

    /// The inspector's bars for one seat.
    fn stats(&self, ui: &Ui, view: &View<Self::Game>, seat: usize) -> Vec<Stat>;

    /// Whether agents' debug output could tell a person who is playing what the rules hide.
    fn has_secrets(&self) -> bool {
        true
    }

    /// Whether the rules have put a seat out of play, so that what it last thought is stale.
    fn is_out(&self, _view: &View<Self::Game>, _seat: usize) -> bool {
        false
    }

    /// The sounds of what the playhead has just passed.
    fn sounds(&self, _view: &View<Self::Game>, _passed: Passed) -> Vec<Cue> {
        Vec::new()
    }

    /// The figure that was clicked when it was last shown, for the inspector to turn to.
    fn take_pick(&mut self) -> Option<Pick> {
        None
    }

    /// Is told the number of the figure whose state machine the inspector shows.
    fn mark_figure(&mut self, _number: Option<usize>) {}

    /// Helps with settings that are hard to type, under the Arena's form. `seats` has each one's name
    /// and side, and `changes` what differs from the defaults. Returns whether they are allowed.
    fn settings_ui(_ui: &mut Ui, _seats: &[(String, usize)], _changes: &mut Values) -> bool {
        true
    }

    /// Opens a picked or dropped file, if it is one of the game's own. It runs off the frame loop.
    fn open(_path: &Path) -> Opened {
        None
    }
}

/// A figure in a scene.
#[derive(Clone, Copy)]
pub struct Pick {
    pub seat: usize,
    /// Which of the seat's figures, from 1, if it has several.
    pub number: Option<usize>,
}

/// `None` is a file of another kind.
pub type Opened = Option<agon_base::Result<Box<dyn Sheet>>>;

#[derive(Clone, Copy)]
pub struct Pace {
    /// At normal speed.
    pub turns_per_second: f64,
    /// A person acts in every turn, by the keys that are held, and the timeline leaves them the keyboard.
    pub real_time: bool,
}

/// What the timeline shows of a game.
#[derive(Clone, Copy)]
pub struct Plotted {
    /// The title of [`Scene::figure`]'s plot.
    pub figure: &'static str,
    /// Whether a seat's figure is among its secrets.
    pub is_secret: bool,
    /// What the game calls a [`Scene::round`].
    pub round: &'static str,
}

/// One moment of a match.
pub struct View<'a, G: ?Sized = dyn Game> {
    /// The states on either side of the turn on show.
    pub before: &'a G,
    pub now: &'a G,
    pub turn: u32,
    /// How far the turn has played, above 0 and up to 1. A paused turn is at 1.
    pub blend: f32,
    pub replay: &'a Replay,
    /// The seat of a person who is playing, from whom the other seats' secrets must be hidden.
    pub person: Option<usize>,
    /// What [`Scene::has_secrets`] says.
    pub has_secrets: bool,
    /// The seat of a person whose action is wanted now.
    pub awaited: Option<usize>,
    /// The seat that the inspector shows.
    pub inspected: usize,
    /// `None` in a picture or a film, where a scene leaves out its own controls.
    pub shell: Option<&'a Shell>,
}

impl<G: ?Sized> View<'_, G> {
    pub fn label(&self, seat: usize) -> &str {
        &self.replay.spec.seats[seat].label
    }

    /// What a seat's team is called, or the seat itself if it plays alone.
    pub fn side_label(&self, seat: usize) -> &str {
        self.replay.spec.team_of(seat).map_or(self.label(seat), |team| &team.label)
    }

    /// The place of a seat's side, which picks its colour.
    pub fn side(&self, seat: usize) -> usize {
        self.replay.spec.side_of(seat)
    }

    /// In turns. At 2.25, turn 3 is a quarter played.
    pub fn position(&self) -> f64 {
        f64::from(self.turn) - 1.0 + f64::from(self.blend)
    }

    /// Whether the viewer may see a seat's secrets and its debug output.
    pub fn may_see(&self, seat: usize) -> bool {
        !self.has_secrets || self.person.is_none_or(|person| person == seat)
    }
}

pub struct Stat {
    /// Leave it empty for a seat's only bar, whose value then stands beside the seat's name.
    pub label: String,
    pub value: String,
    /// How full the bar is, from 0 to 1.
    pub share: f32,
    /// `None` is the seat's colour.
    pub color: Option<Color32>,
}

/// A [`Scene`] with its game's type erased.
pub trait AnyScene {
    fn absorb(&mut self, game: &dyn Game);
    fn show(&mut self, ui: &mut Ui, view: &View) -> Option<Vec<u8>>;
    fn stats(&self, ui: &Ui, view: &View, seat: usize) -> Vec<Stat>;
    fn has_secrets(&self) -> bool;
    fn is_out(&self, view: &View, seat: usize) -> bool;
    fn sounds(&self, view: &View, passed: Passed) -> Vec<Cue>;
    fn take_pick(&mut self) -> Option<Pick>;
    fn mark_figure(&mut self, number: Option<usize>);
}

impl<S: Scene> AnyScene for S {
    fn absorb(&mut self, game: &dyn Game) {
        Scene::absorb(self, own(game));
    }

    fn show(&mut self, ui: &mut Ui, view: &View) -> Option<Vec<u8>> {
        Scene::show(self, ui, &own_view(view))
    }

    fn stats(&self, ui: &Ui, view: &View, seat: usize) -> Vec<Stat> {
        Scene::stats(self, ui, &own_view(view), seat)
    }

    fn has_secrets(&self) -> bool {
        Scene::has_secrets(self)
    }

    fn is_out(&self, view: &View, seat: usize) -> bool {
        Scene::is_out(self, &own_view(view), seat)
    }

    fn sounds(&self, view: &View, passed: Passed) -> Vec<Cue> {
        Scene::sounds(self, &own_view(view), passed)
    }

    fn take_pick(&mut self) -> Option<Pick> {
        Scene::take_pick(self)
    }

    fn mark_figure(&mut self, number: Option<usize>) {
        Scene::mark_figure(self, number);
    }
}

pub fn own<G: Game>(game: &dyn Game) -> &G {
    (game as &dyn Any).downcast_ref().expect("a scene is shown only its own game")
}

fn own_view<'a, G: Game>(view: &View<'a>) -> View<'a, G> {
    let View { before, now, turn, blend, replay, person, has_secrets, awaited, inspected, shell } =
        *view;
    View {
        before: own(before),
        now: own(now),
        turn,
        blend,
        replay,
        person,
        has_secrets,
        awaited,
        inspected,
        shell,
    }
}
