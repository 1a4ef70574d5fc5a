//! The agent for GTK and Qt: a copy of Patchwalk in the sandbox, which starts the application and reads it through
//! AT-SPI. It speaks the protocol of the Swing agent. See `docs/gtk-and-qt.md`.

mod accessible;
mod acting;
mod aiming;
mod application;
mod bus;
mod cache;
mod children;
mod chooser;
mod documents;
mod gtk2_menus;
mod looks;
mod menu_memory;
mod processes;
mod reading;
mod scene;
mod services;
mod session;
mod settling;
mod spots;
mod translate;
mod widget;
mod wire;

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use patchwalk_core::geometry::Rect;
use patchwalk_core::screen::Area;
use patchwalk_core::state::{Action, Key, Prop};
use serde_json::{Value, json};

use self::application::Application;
use self::bus::Hung;
use self::scene::Scene;
use self::session::Session;
use super::display::{Display, open_a_tray};

const TICK: Duration = Duration::from_millis(10);
/// How long an application with no window left may take to show another, or to exit.
const FAREWELL: Duration = Duration::from_secs(3);
/// An application with widgets to read tells of them within this time of showing a window.
const SILENCE: Duration = Duration::from_secs(1);
const LONGEST_SPLASH: Duration = Duration::from_secs(8);
/// An application that rests this long before it has shown a window is taken to live in the tray.
const IDLE_BEFORE_A_TRAY: Duration = Duration::from_millis(500);
const START_LIMIT: Duration = Duration::from_secs(3600);

struct Agent {
    application: Application,
    session: Session,
    display: Display,
    reader: reading::Reader,
    scene: Scene,
    looks: looks::Looks,
    habits: settling::Habits,
    /// The X window that was given the keyboard.
    focused: Option<u32>,
    clicks: usize,
    /// It has shown a window, and no toolkit has spoken for that.
    is_screen_only: bool,
    has_a_tray: bool,
    sent: HashSet<Key>,
}

/// Runs a command line and answers the requests in a folder's pipes. Gives the command's exit status.
pub(crate) fn serve(channel: &Path, command_line: &str) -> Result<u8> {
    let mut agent = Agent::start(command_line)?;
    if agent.wait_for_a_window(START_LIMIT)? {
        let mut replies = File::options().write(true).open(channel.join("replies"))?;
        let requests = BufReader::new(File::open(channel.join("requests"))?);
        writeln!(replies, "{}", json!({"ready": true}))?;
        for request in requests.lines() {
            let Some(reply) = agent.answer(&request?)? else { break };
            replies.write_all((reply + "\n").as_bytes())?;
        }
    }
    Ok(agent.application.status.unwrap_or(0))
}

/// For the benchmark: how many accessible objects a command's windows have, how long each of some snapshots took, and
/// how long the one call for GTK's cache takes by itself.
pub(crate) fn time_snapshots(command_line: &str, snapshots: usize) -> Result<Value> {
    let mut agent = Agent::start(command_line)?;
    agent.wait_for_a_window(Duration::from_secs(60))?;
    agent.settle(Duration::from_secs(1))?;
    let (mut whole, mut of_cache) = (Vec::new(), Vec::new());
    for _ in 0..snapshots {
        let began = Instant::now();
        agent.read()?;
        agent.scene.windows.iter().for_each(|window| drop(window.node(Rect::default())));
        whole.push(began.elapsed().as_secs_f64() * 1000.0);
        let began = Instant::now();
        let (bus, clients) = agent.session.reading_line();
        cache::Cache::read(bus, clients)?;
        of_cache.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(json!({"objects": agent.scene.forest.all.len(), "milliseconds": whole, "of_cache": of_cache}))
}

impl Agent {
    fn start(command_line: &str) -> Result<Self> {
        let (display, session) = (Display::of_this_process()?, Session::start()?);
        display.announce_bus(&session::address());
        display.name_the_usual_properties();
        display.park();
        display.sync();
        Ok(Self {
            application: Application::start(command_line)?,
            session,
            display,
            reader: reading::Reader::default(),
            scene: Scene::default(),
            looks: looks::Looks::default(),
            habits: settling::Habits::default(),
            focused: None,
            clicks: 0,
            is_screen_only: false,
            has_a_tray: false,
            sent: HashSet::new(),
        })
    }

    /// Gives false if the application has ended, or the time is up.
    fn wait_for_a_window(&mut self, limit: Duration) -> Result<bool, Hung> {
        let began = Instant::now();
        self.session.bus.patience = self.session.bus.patience.max(limit);
        let (mut shows_since, mut busy_at) = (None, began);
        while !self.application.is_over(&self.session) && began.elapsed() < limit {
            if self.display.top_levels().iter().any(|window| !window.is_popup) {
                let shown = shows_since.get_or_insert(Instant::now()).elapsed();
                self.is_screen_only |= (shown >= SILENCE && !processes::any_is_busy()) || shown >= LONGEST_SPLASH;
                self.session.ping_clients()?;
                self.read()?;
                if !self.scene.windows.is_empty() && (!self.scene.is_a_splash() || shown >= LONGEST_SPLASH) {
                    return Ok(true);
                }
            } else if began.elapsed() < FAREWELL || self.has_a_tray || processes::any_is_busy() {
                busy_at = Instant::now();
            } else if busy_at.elapsed() >= IDLE_BEFORE_A_TRAY {
                // With a tray from the start, many applications would hide in it.
                self.session.ping_clients()?;
                self.has_a_tray = !self.session.clients.is_empty() && open_a_tray().is_ok();
            }
            sleep(TICK);
        }
        Ok(false)
    }

    /// Gives none once the application has gone.
    fn answer(&mut self, request: &str) -> Result<Option<String>> {
        let path = |dotted: &str| dotted.split('.').map(str::parse).collect::<Result<Vec<usize>, _>>();
        let (quiet, hang_limit, order) = match Vec::from_iter(request.splitn(6, '\t'))[..] {
            ["locate", dotted] => return Ok(Some(self.locate(&path(dotted)?).map(words).unwrap_or_default())),
            ["areas"] => return Ok(Some(json!(self.areas()).to_string())),
            ["photograph"] => return Ok(Some(self.photograph().unwrap_or_default())),
            ["start" | "look", quiet, hang_limit] => (quiet, hang_limit, None),
            ["perform", quiet, hang_limit, dotted, code, text] => {
                let action = Action::ALL.iter().find(|action| action.code() == code).context("an unknown action")?;
                (quiet, hang_limit, Some((path(dotted)?, *action, text)))
            }
            _ => bail!("an unknown request: {request}"),
        };
        self.session.bus.patience = Duration::from_millis(hang_limit.parse()?);
        let mut reply = match self.step(order, Duration::from_millis(quiet.parse()?)) {
            Ok(false) => json!({"refused": true}),
            Ok(true) if self.scene.windows.is_empty() && !self.session.has_an_application() => return Ok(None),
            Ok(true) => self.snapshot(),
            Err(Hung) => json!({"hung": ""}),
        };
        reply["exceptions"] = json!(self.application.take_exceptions());
        Ok(Some(reply.to_string()))
    }

    fn step(&mut self, order: Option<(Vec<usize>, Action, &str)>, quiet: Duration) -> Result<bool, Hung> {
        if let Some((path, action, text)) = order
            && !self.perform(&path, action, text)?
        {
            return Ok(false);
        }
        self.settle(quiet)?;
        if self.scene.windows.is_empty() {
            if self.wait_for_a_window(FAREWELL)? {
                self.settle(quiet)?;
            }
            self.session.ping_clients()?;
        }
        Ok(true)
    }

    fn snapshot(&mut self) -> Value {
        spots::add(&mut self.scene, &self.display);
        if std::env::var_os(super::NO_PIXELS).is_none() {
            self.looks.add(&mut self.scene, &self.display);
        }
        let (windows, mut nodes) = (self.scene.windows.iter().map(|window| window.node(Rect::default())), Vec::new());
        let windows = Vec::from_iter(
            windows.inspect(|window| widget::encode(window, &mut self.sent, &mut nodes)).map(|window| window.hash.0),
        );
        json!({"nodes": nodes, "windows": windows})
    }

    fn locate(&self, path: &[usize]) -> Option<Rect> {
        let lineage = self.scene.follow(path)?;
        let Some(own) = self.scene.forest.all.get(lineage.last()?.source).filter(|_| !lineage[0].is(Prop::ScreenOnly))
        else {
            return lineage.last()?.area;
        };
        own.area.filter(|_| own.shows())?.overlap(self.display.screen)
    }

    fn areas(&self) -> Vec<Area> {
        let mut areas = Vec::new();
        for (index, window) in self.scene.windows.iter().enumerate() {
            window.add_areas(vec![index], self.display.screen, &mut areas);
        }
        areas
    }

    fn photograph(&self) -> Option<String> {
        let pixels =
            self.display.pixels(self.display.top_levels().iter().map(|window| window.area).reduce(Rect::union)?)?;
        Some(format!("{} {}", words(pixels.area), STANDARD.encode(pixels.png(1, None)?)))
    }
}

fn words(area: Rect) -> String {
    format!("{} {} {} {}", area.x, area.y, area.width, area.height)
}
