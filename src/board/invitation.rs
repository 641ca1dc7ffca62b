//! The links by which other devices reach the page, and their QR codes.

use std::net::{IpAddr, Ipv4Addr};

use qiju_board::Invitation;
use qrcode::QrCode;
use qrcode::render::{svg, unicode};

use super::Access;

/// The likeliest to be the room's network first: 172.x is often a container's bridge.
fn addresses() -> std::io::Result<Vec<Ipv4Addr>> {
    let interfaces = if_addrs::get_if_addrs()?.into_iter().filter(|interface| !interface.is_loopback());
    let mut addresses: Vec<_> = interfaces
        .filter_map(|interface| if let IpAddr::V4(address) = interface.ip() { Some(address) } else { None })
        .collect();
    addresses.sort_by_key(|address| {
        [192, 10, 172].iter().position(|&first| address.octets()[0] == first).unwrap_or(3)
    });
    if addresses.is_empty() {
        log::warn!("this machine is on no network, so other devices cannot reach it");
        addresses.push(Ipv4Addr::LOCALHOST);
    }
    Ok(addresses)
}

/// One for each of this machine's networks.
pub fn invitations(access: &Access, port: u16) -> anyhow::Result<Vec<Invitation>> {
    let invitation = |address| {
        let link = access.link(address, port);
        Ok(Invitation { code: QrCode::new(&link)?.render::<svg::Color>().build(), link })
    };
    addresses()?.into_iter().map(invitation).collect()
}

/// In black on white, whatever the terminal's own colours.
pub fn terminal_code(link: &str) -> anyhow::Result<String> {
    let style = anstyle::AnsiColor::Black.on(anstyle::AnsiColor::BrightWhite);
    let code = QrCode::new(link)?.render::<unicode::Dense1x2>().build();
    Ok(code.lines().map(|line| format!("{style}{line}{style:#}\n")).collect())
}
