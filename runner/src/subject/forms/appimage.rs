//! An AppImage: a small program, and behind it a SquashFS with the application. That program is never run.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use object::Endianness;
use object::elf::{FileHeader32, FileHeader64};
use object::read::elf::{FileHeader, SectionHeader};

use super::{PACKAGE, Tool, Unpacking, has_inside, is_a_real_folder};
use crate::failure::Failure;
use crate::subject::{APP, Installed, Release, file_name, has_extension, tree};

pub(super) const TOOLS: &[Tool] = &[("unsquashfs", "squashfs-tools")];
const LARGEST_RUNTIME: u64 = 16 << 20;

pub(super) fn is_one(path: &Path) -> bool {
    let is_marked = |head: Vec<u8>| head.starts_with(b"\x7fELF") && head.get(8..) == Some(b"AI\x02");
    path.is_file() && (has_extension(path, "appimage") || head_of(path, 11).is_ok_and(is_marked))
}

pub(super) fn prepare(file: &Path, run: Option<&str>) -> Result<Installed> {
    let name = file_name(file);
    let unpacking = Unpacking { form: "AppImage of type 2", name: name.clone(), package: file, tools: TOOLS };
    let head = head_of(file, LARGEST_RUNTIME).map_err(|error| unpacking.failure().with_output(&error.to_string()))?;
    let offset = end_of_program(&head).ok_or_else(|| unpacking.failure())?;
    let scratch =
        unpacking.unpack(&format!("unsquashfs -no-progress -no-xattrs -offset {offset} -dest files {PACKAGE}"))?;
    let files = scratch.path().join("files");
    ensure!(is_a_real_folder(&files), unpacking.failure());
    let lack = Failure::new(format!("{name} has no AppRun"), "say what to start in it with --run");
    ensure!(run.is_some() || has_inside(&files, "AppRun"), lack);

    let mut installed = tree::prepare(&files, Some(run.unwrap_or(&format!("{APP}/AppRun"))))?;
    let view = &mut installed.program.view;
    view.environment.insert("APPDIR", APP.into());
    view.working_folder.take_if(|_| run.is_none());
    Ok(Installed { release: Release::of_name(&name), label: name, unpacked: Some(scratch), ..installed })
}

fn head_of(file: &Path, length: u64) -> std::io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(file)?.take(length).read_to_end(&mut head).map(|_| head)
}

fn end_of_program(head: &[u8]) -> Option<u64> {
    end_of::<FileHeader64<Endianness>>(head).or_else(|| end_of::<FileHeader32<Endianness>>(head))
}

/// It ends with the table of its sections, or with the last of those.
fn end_of<Header: FileHeader<Endian = Endianness>>(head: &[u8]) -> Option<u64> {
    let header = Header::parse(head).ok()?;
    let endian = header.endian().ok()?;
    let sections = header.section_headers(endian, head).ok()?;
    let (start, length) = sections.last()?.file_range(endian).unwrap_or_default();
    let table: u64 = header.e_shoff(endian).into();
    Some(start.checked_add(length)?.max(table.checked_add(size_of_val(sections) as u64)?))
}
