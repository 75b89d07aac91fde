//! Reads `map.txt`.

use std::sync::LazyLock;

use super::{Ground, Location, Locations, Territory};

pub(super) struct Region {
    pub id: &'static str,
    pub name: &'static str,
    pub ground: Ground,
    pub walled: bool,
    pub blow: Option<(Location, u16)>,
    pub locations: Locations,
}

pub(super) struct Spot {
    pub territory: Territory,
    pub sector: u8,
    pub borders: Locations,
}

#[derive(Default)]
pub(super) struct Map {
    pub regions: Vec<Region>,
    pub spots: Vec<Spot>,
    pub sectors: [Locations; Location::SECTORS as usize + 1],
    pub everywhere: Locations,
    pub rally: Locations,
}

pub(super) static MAP: LazyLock<Map> =
    LazyLock::new(|| Map::read(include_str!("../../../map.txt")).expect("the map is tested"));

impl Map {
    fn read(text: &'static str) -> Option<Self> {
        let mut map = Self::default();
        let mut borders = Vec::new();
        let mut marks = "";
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if !line.starts_with(' ') {
                let mut fields = line.split('|').map(str::trim);
                let (id, ground, name) = (fields.next()?, fields.next()?.parse().ok()?, fields.next()?);
                marks = fields.next()?;
                let walled = marks.contains("walled");
                map.regions.push(Region { id, name, ground, walled, blow: None, locations: Locations::NONE });
                continue;
            }
            let mut words = line.split_whitespace();
            let sector: u8 = words.next()?.parse().ok()?;
            let (here, territory) = (Location(map.spots.len() as u8), Territory(map.regions.len() as u8 - 1));
            let region = map.regions.last_mut()?;
            region.locations.insert(here);
            if let Some(amount) = marks.split(' ').find_map(|mark| mark.strip_prefix(&format!("spice={sector}/"))) {
                region.blow = Some((here, amount.parse().ok()?));
            }
            if marks.contains("rally") {
                map.rally.insert(here);
            }
            if !marks.contains("mobile") {
                map.everywhere.insert(here);
            }
            map.sectors.get_mut(usize::from(sector))?.insert(here);
            map.spots.push(Spot { territory, sector, borders: Locations::NONE });
            borders.extend(words.map(|there| (here, there)));
        }
        for (here, there) in borders {
            let there = map.find(there)?;
            map.spots[here.index()].borders.insert(there);
            map.spots[there.index()].borders.insert(here);
        }
        Some(map)
    }

    pub fn find(&self, id: &str) -> Option<Location> {
        let (territory, sector) = id.split_once(':')?;
        let region = self.regions.iter().find(|region| region.id == territory)?;
        region.locations.iter().find(|location| Ok(self.spots[location.index()].sector) == sector.parse())
    }
}
