//! Panning and zooming, by pointer, pinch, wheel, keys and buttons.

use leptos::html::Div;
use leptos::prelude::*;
use patchwalk_core::geometry::{Point, Rect};
use patchwalk_core::present::map::Diagram;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

const ZOOM_STEP: f64 = 1.4;
const MARGIN: f64 = 30.0;
const KEY_PIXELS: f64 = 80.0;
/// A pointer that moves less than this is clicking.
const DRAG_PIXELS: f64 = 5.0;
/// These are in units of the picture for each pixel.
const CLOSEST: f64 = 0.3;
const CLOSEST_FIT: f64 = 0.85;
const COMFORTABLE: f64 = 1.15;
const LEGIBLE: f64 = 1.6;
const FARTHEST: f64 = 30.0;

#[derive(Clone, Copy)]
struct Camera {
    stage: NodeRef<Div>,
    /// The part of the picture that shows.
    view: RwSignal<Rect>,
}

impl Camera {
    fn screen(self) -> Rect {
        let rect = self.stage.get_untracked().map(|stage| stage.get_bounding_client_rect());
        rect.map_or(Rect::new(0.0, 0.0, 1.0, 1.0), |it| {
            Rect::new(it.x(), it.y(), it.width().max(1.0), it.height().max(1.0))
        })
    }

    fn scale_to_fit(self, rect: Rect) -> f64 {
        let screen = self.screen();
        (rect.width / screen.width).max(rect.height / screen.height)
    }

    fn scale(self) -> f64 {
        self.scale_to_fit(self.view.get_untracked())
    }

    fn look_at(self, centre: Point, scale: f64) {
        let screen = self.screen();
        self.view.set(Rect::around(centre, screen.width * scale, screen.height * scale));
    }

    fn fit(self, bounds: Rect) {
        self.look_at(bounds.centre(), self.scale_to_fit(bounds).max(CLOSEST_FIT));
    }

    /// Moves only if the target cannot be read where it is.
    fn reveal(self, target: Rect, bounds: Rect) {
        if self.scale() > LEGIBLE
            || self.view.get_untracked().padded(-target.height.min(MARGIN)).overlap(target).is_none()
        {
            self.look_at(target.centre(), self.scale().min(COMFORTABLE));
            self.view.update(|view| *view = view.kept_within(bounds));
        }
    }

    fn pan(self, x: f64, y: f64) {
        let scale = self.scale();
        self.view.update(|view| *view = view.moved(x * scale, y * scale));
    }

    fn zoom(self, factor: f64, pointer: Option<Point>) {
        let (scale, middle, centre) = (self.scale(), self.screen().centre(), self.view.get_untracked().centre());
        let pointer = pointer.unwrap_or(middle);
        let fixed =
            Point { x: centre.x + (pointer.x - middle.x) * scale, y: centre.y + (pointer.y - middle.y) * scale };
        self.view.update(|view| *view = view.scaled((scale * factor).clamp(CLOSEST, FARTHEST) / scale, fixed));
    }

    fn press(self, event: &KeyboardEvent, bounds: Rect) {
        match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowLeft" => self.pan(-KEY_PIXELS, 0.0),
            "ArrowRight" => self.pan(KEY_PIXELS, 0.0),
            "ArrowUp" => self.pan(0.0, -KEY_PIXELS),
            "ArrowDown" => self.pan(0.0, KEY_PIXELS),
            "+" | "=" => self.zoom(1.0 / ZOOM_STEP, None),
            "-" => self.zoom(ZOOM_STEP, None),
            "0" => self.fit(bounds),
            _ => return,
        }
        event.prevent_default();
    }
}

fn position(event: &MouseEvent) -> Point {
    Point { x: f64::from(event.client_x()), y: f64::from(event.client_y()) }
}

fn distance(one: Point, other: Point) -> f64 {
    (one.x - other.x).hypot(one.y - other.y)
}

/// Shows all of a new diagram if that is legible, or else its beginning, and keeps the selected event in sight.
#[component]
pub fn Viewport(diagram: Memo<Diagram>, selected: Memo<Option<usize>>, children: Children) -> impl IntoView {
    let bounds = Memo::new(move |_| diagram.read().bounds());
    let camera = Camera { stage: NodeRef::new(), view: RwSignal::new(bounds.get_untracked()) };
    Effect::new(move |shown: Option<Rect>| {
        if shown != Some(bounds.get()) {
            camera.fit(bounds.get());
            camera.reveal(diagram.read().origin(), bounds.get());
        }
        if let Some(target) = selected.get().and_then(|event| diagram.read().rect_of(event)) {
            camera.reveal(target, bounds.get());
        }
        bounds.get()
    });

    // Where each finger, or the mouse, holds the picture.
    let grips = StoredValue::new(Vec::<(i32, Point)>::new());
    let has_dragged = StoredValue::new(false);
    let release = move |event: PointerEvent| grips.write_value().retain(|(id, _)| *id != event.pointer_id());
    let grab = move |event: PointerEvent| {
        grips.write_value().retain(|_| !event.is_primary());
        grips.write_value().push((event.pointer_id(), position(&event)));
        has_dragged.set_value(false);
    };
    let drag = move |event: PointerEvent| {
        let held = grips.get_value();
        let own = held.iter().position(|(id, _)| *id == event.pointer_id());
        let Some(own) = own.filter(|_| event.buttons() == 1) else { return release(event) };
        let (from, to) = (held[own].1, position(&event));
        match held.iter().find(|(id, _)| *id != event.pointer_id()) {
            Some((_, other)) => {
                camera.zoom(distance(from, *other).max(1.0) / distance(to, *other).max(1.0), Some(*other))
            }
            None if has_dragged.get_value() || distance(from, to) > DRAG_PIXELS => {
                camera.pan(from.x - to.x, from.y - to.y)
            }
            None => return,
        }
        grips.write_value()[own].1 = to;
        has_dragged.set_value(true);
    };
    // A drag that ends on a vertex must not follow its link.
    let click = move |event: MouseEvent| {
        if has_dragged.try_update_value(std::mem::take) == Some(true) {
            event.prevent_default();
        }
    };
    let wheel = move |event: WheelEvent| {
        event.prevent_default();
        camera.zoom(ZOOM_STEP.powf((event.delta_y() / 150.0).clamp(-1.0, 1.0)), Some(position(&event)));
    };
    let view_box = move || camera.view.with(|view| format!("{} {} {} {}", view.x, view.y, view.width, view.height));
    view! {
        <div class="card stage" node_ref=camera.stage tabindex="0" role="group"
            aria-label="The graph. Arrow keys pan, plus and minus zoom."
            on:keydown=move |event| camera.press(&event, bounds.get()) on:wheel=wheel>
            <div class="zoom">
                <button aria-label="Zoom in" on:click=move |_| camera.zoom(1.0 / ZOOM_STEP, None)>"+"</button>
                <button aria-label="Zoom out" on:click=move |_| camera.zoom(ZOOM_STEP, None)>"−"</button>
                <button on:click=move |_| camera.fit(bounds.get())>"Fit"</button>
            </div>
            <svg viewBox=view_box on:pointerdown=grab on:pointermove=drag on:click=click
                on:pointerup=release on:pointercancel=release on:dragstart=|event| event.prevent_default()>
                {children()}
            </svg>
        </div>
    }
}
