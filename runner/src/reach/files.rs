//! Which changed files a sandbox opens or reads, by inotify.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::PathBuf;

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::fs::{Mode, OFlags, ResolveFlags, openat2};

/// As many as the kernel queues by default. An application that reads without end must not hold up the step.
const MAX_EVENTS: usize = 16_384;

pub(super) struct Watches {
    events: OwnedFd,
    /// The members of an archive share its watch.
    targets: HashMap<i32, Vec<usize>>,
}

impl Watches {
    /// The files are watched as the sandbox sees them: an overlay has its own inodes, which no other launch touches.
    pub fn new(root: &OwnedFd, places: &[(PathBuf, usize)]) -> io::Result<Self> {
        let events = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC)?;
        let mut targets = HashMap::<_, Vec<_>>::new();
        let mut watches = HashMap::new();
        for (place, target) in places {
            let watch = watches.entry(place).or_insert_with(|| {
                let file = openat2(root, place, OFlags::PATH | OFlags::CLOEXEC, Mode::empty(), ResolveFlags::IN_ROOT)?;
                let path = format!("/proc/self/fd/{}", file.as_raw_fd());
                inotify::add_watch(&events, path, WatchFlags::OPEN | WatchFlags::ACCESS)
            });
            if let Ok(watch) = watch {
                targets.entry(*watch).or_default().push(*target);
            }
        }
        Ok(Self { events, targets })
    }

    /// The targets that were opened or read since the last call.
    pub fn take(&self) -> BTreeSet<usize> {
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut reader = inotify::Reader::new(&self.events, &mut buffer);
        let events = std::iter::from_fn(|| reader.next().ok().map(|event| (event.wd(), event.events())));
        let reads = events.take(MAX_EVENTS).filter(|(_, kinds)| kinds.intersects(ReadFlags::OPEN | ReadFlags::ACCESS));
        let watches = BTreeSet::from_iter(reads.map(|(watch, _)| watch));
        watches.iter().filter_map(|watch| self.targets.get(watch)).flatten().copied().collect()
    }
}
