//! A tournament that is ready to be played.

use std::collections::BTreeMap;
use std::sync::Arc;

use agon_base::{Error, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{BUNDLED, Catalog, Entrant, Match, Plugin, Settings, game_plugin, random_seed};
use agon_games::{Game, Occupant};
use agon_league::{Config, Fixture, RankBy, Student, TournamentSpec, schedule, validate};
use agon_referee::Rules;

use crate::field;

/// A spec that is known to be playable, with the plugin versions that it keeps throughout.
#[derive(Clone, Debug)]
pub struct Tournament {
    pub rules: Arc<Rules>,
    pub spec: Arc<TournamentSpec>,
    pub(crate) plugins: BTreeMap<String, Arc<Plugin>>,
}

impl Tournament {
    pub fn new(catalog: &Catalog, roster: &Roster, config: &Config) -> Result<Self> {
        Self::make(catalog, roster, config, Vec::new(), None)
    }

    /// `contenders` are the students' entrants, each with its file. The roster gives the rest.
    pub fn of_class(
        catalog: &Catalog,
        roster: &Roster,
        config: &Config,
        students: Vec<Student>,
        contenders: Vec<(String, Entrant)>,
    ) -> Result<Self> {
        Self::make(catalog, roster, config, students, Some(contenders))
    }

    fn make(
        catalog: &Catalog,
        roster: &Roster,
        config: &Config,
        mut students: Vec<Student>,
        contenders: Option<Vec<(String, Entrant)>>,
    ) -> Result<Self> {
        let rules = &catalog.latest(&config.game)?;
        let is_league_of_pairs = config.format.is_league() && config.seats == 2;
        let seats = if is_league_of_pairs { rules.fewest_to_compare() } else { config.seats };
        let config = &Config { seats, ..config.clone() };
        // Before any is looked up, so that a vast list is refused at once.
        let named = config.agents.len().max(config.house.len() + config.panel.len());
        validate::check_count(named).map_err(Error::Invalid)?;
        validate::check_config(&rules.info, config).map_err(Error::Invalid)?;
        let mut settings = Settings::new(rules, config.settings.iter())?;
        // An agent's name may be its author's, so a class hides them unless its organiser says not to.
        let hide_names = settings.values.0.get_mut(Occupant::HIDE_NAMES_SETTING);
        if let Some(hide_names) = hide_names.filter(|_| config.class || contenders.is_some())
            && config.settings.iter().all(|(key, _)| key != Occupant::HIDE_NAMES_SETTING)
        {
            *hide_names = true.to_string();
        }
        let house_seats = roster.house(&settings)?;
        let rejected = match contenders {
            Some(_) => field::rejected_submissions(&students),
            None => field::rejected_files(config, roster),
        };
        let field = field::choose(roster, &rules.info, config, &house_seats, contenders)?;
        let company = company_for(roster, rules, config)?;
        let house_seats = [house_seats, company.clone()].concat();
        let (entries, entrants): (Vec<_>, Vec<_>) = field.into_iter().unzip();
        for team in entrants.iter().filter(|entrant| entrant.is_team()) {
            let size = rules.check_team_size(&settings.values, team.seated().len());
            size.map_err(|why| Error::Invalid(format!("the team {}: {why}", team.seat.label)))?;
        }
        let seed = config.seed.unwrap_or_else(random_seed);
        Student::give_aliases(&mut students, seed);

        let plugins =
            entrants.iter().chain(&house_seats).filter_map(|entrant| entrant.plugin.clone());
        let plugins = plugins.chain(game_plugin(rules).cloned());
        let plugins = plugins.map(|plugin| (plugin.hash().to_owned(), plugin)).collect();
        let name = text::one_line(config.name.as_deref().unwrap_or_default(), 80);
        let mut spec = TournamentSpec {
            version: TournamentSpec::VERSION,
            name: if name.is_empty() {
                format!("{} {}", rules.info.title, config.format.title())
            } else {
                name
            },
            game: config.game.clone(),
            rules_version: rules.info.rules_version,
            seed,
            settings: settings.values.clone(),
            config: config.clone(),
            entrants: entries,
            house_seats: house_seats.iter().map(|house| house.seat.clone()).collect(),
            rejected,
            students,
            lowest_score: 0.0,
            amendments: Vec::new(),
            package: rules.package.clone(),
        };
        validate::check(&rules.info, &spec).map_err(Error::Invalid)?;
        if let Some(engine) = roster.engine.as_ref().filter(|_| spec.is_of_a_class()) {
            // The plugin folders were loaded with the user's consent, which does not cover a class.
            let engine = engine.for_class();
            for Entrant { seat, plugin } in entrants.iter().chain(&house_seats) {
                engine.check_seat_may_run(seat, plugin.as_deref())?;
            }
        }

        // If the largest match starts, they all do: the others differ only in agents and seed.
        let pending = schedule::draw(&rules.info, &spec, &[]).pending;
        if let Some(largest) = pending.iter().max_by_key(|fixture| fixture.entrants.len()) {
            let seats = largest.entrants.iter().map(|&it| entrants[it].clone());
            let seats = seats.chain(company).collect();
            let trial = roster.prepare(&settings, spec.seed, seats)?;
            fit_to_game(&mut spec, &*trial.spec.start(rules)?).map_err(Error::Invalid)?;
        }
        Ok(Self { rules: rules.clone(), spec: Arc::new(spec), plugins })
    }

    /// The most that it can take. A tie that is decided early takes fewer.
    pub fn planned_matches(&self) -> usize {
        schedule::draw(&self.rules.info, &self.spec, &[]).planned()
    }

    pub(crate) fn match_for(&self, fixture: &Fixture) -> Result<Match> {
        let seats = fixture.entrants.iter().map(|&entrant| &self.spec.entrants[entrant].seat);
        let seats = seats.chain(&self.spec.house_seats).map(|seat| {
            let plugin = seat.agent.as_ref().and_then(|agent| self.plugins.get(&agent.plugin));
            let plugin =
                plugin.ok_or_else(|| Error::Host(format!("{} has no plugin", seat.label)))?;
            Ok(Entrant { seat: seat.clone(), plugin: Some(plugin.clone()) })
        });
        let (seats, seed) = (seats.collect::<Result<_>>()?, self.spec.seed.child(fixture.seed));
        Ok(Match::unchecked(&self.rules, self.spec.settings.clone(), seed, seats))
    }
}

/// Who fills the table when entrants are paired off in a game that needs more than two.
fn company_for(roster: &Roster, rules: &Rules, config: &Config) -> Result<Vec<Entrant>> {
    let empty_seats = config.seats..*rules.info.seats.start();
    empty_seats.map(|_| roster.entrant(rules.info.name, &format!("{BUNDLED}:random"))).collect()
}

/// Notes and checks what only a match that has been set up can tell.
fn fit_to_game(spec: &mut TournamentSpec, game: &dyn Game) -> Result<(), String> {
    let (config, name) = (&spec.config, &spec.game);
    if config.first_loser > 0 && game.survival(0).is_none() {
        return Err(format!("{name} puts no seat out, so it has no `first-loser`"));
    }
    let (lowest, highest) = game.score_bounds().into_inner();
    let is_share = config.rank_by == RankBy::Share;
    let mut thresholds = config.marks.iter().filter_map(|rule| rule.min_score);
    if let Some(least) = thresholds.find(|&least| least > highest && !is_share) {
        return Err(format!(
            "no score is above {highest}, so a `min-score` of {least} cannot be met"
        ));
    }
    if lowest.is_finite() && lowest < 0.0 {
        spec.lowest_score = lowest;
    }
    Ok(())
}
