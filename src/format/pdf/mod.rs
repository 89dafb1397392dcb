//! Writes a scene as one page of PDF. [`Figure`](super::Figure) calls it.
//!
//! [`page`] turns the marks into drawing operators, and [`font`] embeds the letters that they use.
//! Both add their objects to a [`document`].

mod document;
mod font;
mod page;

use std::io::{self, Write};

use pdf_writer::{Finish, Name, Rect, TextStr};

use self::document::Document;
use self::page::PageContent;
use super::metadata::{COMMAND_KEY, Metadata};
use crate::render::figure::scene::Scene;

pub(crate) fn write(mut to: impl Write, scene: &Scene, metadata: &Metadata) -> io::Result<()> {
    let size = scene.print_size();
    let mut document = Document::new();
    let PageContent { operators, fonts, images } = page::write(&mut document, scene)?;

    let [catalog_id, pages_id, page_id, content_id, info_id] = document.new_ids();
    document.pdf.catalog(catalog_id).pages(pages_id);
    document.pdf.pages(pages_id).kids([page_id]).count(1);

    let mut page = document.pdf.page(page_id);
    let media_box = Rect::new(0.0, 0.0, size.width.points() as f32, size.height.points() as f32);
    page.parent(pages_id).media_box(media_box).contents(content_id);
    let mut resources = page.resources();
    resources.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), id)));
    resources.x_objects().pairs(images.iter().map(|(name, id)| (Name(name.as_bytes()), id)));
    resources.finish();
    page.finish();
    document.add_stream(content_id, &operators, |_| ());

    let mut info = document.pdf.document_info(info_id);
    info.title(TextStr(&scene.title));
    for (key, text) in metadata {
        info.pair(Name(key.as_bytes()), TextStr(text));
        // Viewers show only the standard keys.
        if *key == COMMAND_KEY {
            info.subject(TextStr(text));
        }
    }
    info.finish();
    to.write_all(&document.pdf.finish())
}
