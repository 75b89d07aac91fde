//! Whether a card can be installed, and where (8.5.1, 8.5.16b).

use rulebound_cardlang::{CardType, Condition, Declaration, EventKind, Side, Site, Topics, Zone};

use super::install::InstallTerms;
use crate::abilities::evaluate::Env;
use crate::costs::bill::{Order, Terms};
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::state::{Board, Object, Objects, Place, Server, Slot, Status, Value, var};

impl Board {
    /// The places that a card might go, before most of its restrictions and its cost are considered.
    pub(super) fn places_for(&self, slot: Slot, terms: &InstallTerms) -> impl Iterator<Item = Place> + use<'_> {
        let (card_type, corp, facedown) =
            (self.def(slot).card_type, self[slot].owner == Side::Corp, terms.says(|it| it.facedown));
        let servers = self.state.servers.iter().copied().chain([self.last_server.next()]).filter(move |_| corp);
        let in_servers = servers.filter_map(move |server| match card_type {
            CardType::Ice => Some(Place::Ice(server)),
            _ => (card_type == CardType::Upgrade || server.is_remote()).then_some(Place::Root(server)),
        });
        let may_be_hosted = !facedown && self.may_be_hosted(slot, terms);
        let named =
            self.restrictions(slot).filter(|_| may_be_hosted).find_map(|(restriction, env)| match restriction {
                Declaration::InstallOn(hosts) => Some(self.cards(hosts, &env)),
                _ => None,
            });
        let suits =
            move |&&host: &&Slot| host != slot && named.as_ref().is_none_or(|it| it.contains(&self.object(host)));
        let hosts = if may_be_hosted { self.pile(Zone::Play) } else { &[] }.iter().filter(suits);
        (!corp)
            .then_some(Place::Rig)
            .into_iter()
            .chain(in_servers)
            .chain(hosts.map(|&host| Place::Hosted(self.object(host))))
    }

    /// Whether the rules alone say where a card can be installed, and for how much.
    #[inline(always)]
    pub(super) fn is_plain_install(&self, slot: Slot, terms: &InstallTerms) -> bool {
        terms.written.is_none()
            && self.def(slot).plain_cost.is_some()
            && !self.active.hooks.bends(self[slot].owner, EventKind::Install)
            && !self.active.hooks.forbids.contains(EventKind::SpendCredits)
    }

    /// [`Board::may_go`] for each place, for a Corp card of which that is so.
    pub(super) fn offer_plain_sites(&self, slot: Slot, offers: &mut Offers) {
        let goes_in_central = matches!(self.def(slot).card_type, CardType::Ice | CardType::Upgrade);
        for &server in self.state.servers.iter().filter(|server| goes_in_central || server.is_remote()) {
            offers.append(Move::Server(server), None);
        }
        offers.append(Move::NewRemote, None);
    }

    #[inline(always)]
    pub(super) fn may_go(&self, slot: Slot, place: Place, terms: &InstallTerms) -> Legal {
        let is_covered = || self.def(slot).printed_cost() <= self.players[Side::Runner].credits;
        if place == Place::Rig && self.is_plain_install(slot, terms) && terms.terms.discount >= 0 && is_covered() {
            return Ok(());
        }
        self.check_site(slot, place, terms)
    }

    #[inline(never)]
    fn check_site(&self, slot: Slot, place: Place, terms: &InstallTerms) -> Legal {
        if matches!(place, Place::Hosted(_))
            || terms.written.is_some()
            || self.def(slot).is_confined
            || self.may_be_forbidden(EventKind::Install, slot)
        {
            self.is_allowed_at(slot, place, terms)?;
        }
        if self.has_topic(Topics::REMOTE_LIMIT)
            && matches!(place, Place::Root(to) | Place::Ice(to) if !self.server_exists(to))
        {
            require(self.has_room_for_remote(), &Rule("4.6.8f", "there can be no more remote servers"))?;
        }
        // Any ice already there can be trashed first.
        let order = self.install_order(slot, place, 0, terms);
        self.afford(&order)?;
        require(
            !self.def(slot).changes_own_cost
                || self.memory_fits(Some(slot), &[])
                || self.can_make_way(slot, place, terms, &[]),
            &Rule("8.5.6c", "no choice of programs to trash leaves both the memory and the credits"),
        )?;
        if terms.says(|it| it.and_rez && it.if_able) { self.afford_rez_after(slot, &order) } else { Ok(()) }
    }

    /// Whether trashing `chosen`, and perhaps more programs, leaves both room for a program and the means to pay for
    /// it. That is in doubt only if its own text sets its price.
    pub(super) fn can_make_way(&self, slot: Slot, place: Place, terms: &InstallTerms, chosen: &[Object]) -> bool {
        /// Beyond this many programs the search is too dear, and an install that cannot be finished is taken back.
        const SEARCH_LIMIT: usize = 12;
        if self.def(slot).card_type != CardType::Program || terms.says(|it| it.facedown) {
            return true;
        }
        let (count, least, order) =
            (self.programs().count(), self.program_bits(chosen), self.install_order(slot, place, 0, terms));
        count > SEARCH_LIMIT
            || (0..1 << count).filter(|trashed| trashed & least == least).any(|trashed| {
                self.memory_fits(Some(slot), &self.programs_in(trashed))
                    && self.afford(&Order { trashed, ..order }).is_ok()
            })
    }

    /// Whether a card could still be rezzed once its install has been paid for (1.2.3).
    fn afford_rez_after(&self, slot: Slot, install: &Order) -> Legal {
        require(self.def(slot).card_type.is_rezzed(), &Rule("1.2.3", "the card could not be rezzed"))?;
        let spent =
            self.bill(self.library(), &Order { terms: Terms { discount: 0, ..install.terms }, ..*install }).credits;
        let discount = install.terms.discount.saturating_sub(spent.min(10_000) as i16);
        self.afford(&self.rez_order(slot, Terms { discount, ..install.terms }))
    }

    fn is_allowed_at(&self, slot: Slot, place: Place, terms: &InstallTerms) -> Legal {
        const ELSEWHERE: &Rule = &Rule("8.5.16b", "there is nowhere that the card may be installed");
        let server = if let Place::Root(server) | Place::Ice(server) = place { Some(server) } else { None };
        let (facedown, mut welcome) = (terms.says(|it| it.facedown), !matches!(place, Place::Hosted(_)));
        for (restriction, env) in self.restrictions(slot).filter(|_| !facedown) {
            match (restriction, place) {
                (Declaration::InstallOn(hosts), Place::Hosted(host)) if self.among(host, hosts, &env) => welcome = true,
                (Declaration::InstallOn(_), _) => {
                    return Err(&Rule("1.13.6c", "there is nothing to install the card on"));
                }
                (Declaration::OnlyIn(servers), _) => {
                    require(server.is_some_and(|it| self.among_servers(it, servers, &env)), ELSEWHERE)?
                }
                _ => {}
            }
        }
        let host_is_named = terms.says(|it| matches!(it.site, Site::On(_)));
        require(
            welcome || host_is_named || matches!(place, Place::Hosted(host) if self.has_room(host, slot)),
            ELSEWHERE,
        )?;
        if let Some((install, context)) = terms.written {
            let fits = match &install.site {
                Site::Anywhere => true,
                Site::In(servers) => {
                    server.is_some_and(|server| self.among_servers(server, servers, &Env::new(context)))
                }
                Site::NewRemote => server.is_some_and(|server| !self.server_exists(server)),
                Site::On(hosts) => {
                    let env = Env::new(context);
                    let suits = |only: &Condition| self.test(only, &env.testing(self.object(slot)));
                    let hosts = hosts.iter().find(|(_, only)| only.as_ref().is_none_or(suits)).map(|(hosts, _)| hosts);
                    matches!((place, hosts), (Place::Hosted(host), Some(hosts)) if self.among(host, hosts, &env))
                }
                Site::Vacated => self.vacated(terms).is_some_and(|(server, _)| place == Place::Ice(server)),
                Site::InwardFrom(_) => self.anchor(terms).is_some_and(|ice| self[ice].place == place),
            };
            require(fits, &Rule("8.5.14", "the place that the ability names cannot take the card"))?;
        }
        if !self.may_be_forbidden(EventKind::Install, slot) {
            return Ok(());
        }
        let event = self.installing(slot, server, facedown, terms.cause);
        if facedown { require(!self.forbids(&event), ELSEWHERE) } else { self.permits(&event) }
    }

    /// 1.13.6a.
    fn has_room(&self, host: Object, guest: Slot) -> bool {
        self.welcomes(host, guest).next().is_some()
    }

    /// What a host takes off the install cost of its guest.
    #[cold]
    pub(super) fn host_discount(&self, host: Object, guest: Slot) -> i32 {
        if self.has_topic(Topics::HOSTS) { self.welcomes(host, guest).max().unwrap_or(0) } else { 0 }
    }

    /// The discount of each of the host's abilities that has room for the guest.
    fn welcomes(&self, host: Object, guest: Slot) -> impl Iterator<Item = i32> {
        self.declarations(Topics::HOSTS).filter_map(move |(declaration, env)| {
            let Declaration::Hosts { capacity, only, discount } = declaration else { return None };
            let welcome = env.context.source == host
                && capacity.as_ref().is_none_or(|most| (self.hosted_on(host).count() as i32) < self.number(most, &env))
                && self.test(only, &env.testing(self.object(guest)));
            welcome.then(|| discount.as_ref().map_or(0, |it| self.number(it, &env)))
        })
    }

    /// The ice that the new ice must go directly inward from.
    pub fn anchor(&self, terms: &InstallTerms) -> Option<Slot> {
        let (rulebound_cardlang::Install { site: Site::InwardFrom(ice), .. }, context) = terms.written? else {
            return None;
        };
        self.live_cards(ice, &Env::new(context))
            .first()
            .map(|ice| ice.slot)
            .filter(|&ice| self.position_of(ice).is_some())
    }

    /// The server of the trashed ice whose place the new ice must take, and the positions inward from it (6.2.2e).
    pub fn vacated(&self, terms: &InstallTerms) -> Option<(Server, usize)> {
        let (_, context) = terms.written.filter(|(install, _)| install.site == Site::Vacated)?;
        let Value::Server(server) = self.bound(context.scope, var::VACATED).next()? else { return None };
        Some((server, usize::try_from(self.bound_number(context.scope, var::VACATED)).ok()?))
    }

    /// If the card can go nowhere, the reason is that of the most ordinary place.
    #[inline]
    pub fn may_go_somewhere(&self, slot: Slot, terms: &InstallTerms) -> Legal {
        let ordinary = match self.def(slot).card_type {
            _ if self[slot].owner == Side::Runner => Place::Rig,
            CardType::Ice => Place::Ice(self.last_server.next()),
            _ => Place::Root(self.last_server.next()),
        };
        let elsewhere =
            || self.places_for(slot, terms).any(|place| place != ordinary && self.may_go(slot, place, terms).is_ok());
        let only_rig = || ordinary == Place::Rig && !self.may_be_hosted(slot, terms);
        self.may_go(slot, ordinary, terms).or_else(|rule| require(!only_rig() && elsewhere(), rule))
    }

    pub(super) fn may_be_hosted(&self, slot: Slot, terms: &InstallTerms) -> bool {
        let needs_host = |(it, _): (&Declaration, Env)| matches!(it, Declaration::InstallOn(_));
        self.active.hooks.topics.contains(Topics::HOSTS)
            || terms.says(|it| matches!(it.site, Site::On(_)))
            || (self.def(slot).is_confined && self.restrictions(slot).any(needs_host))
    }

    #[inline]
    pub fn may_install(&self, slot: Slot, terms: &InstallTerms) -> Legal {
        let (card, card_type, facedown) = (&self[slot], self.def(slot).card_type, terms.says(|it| it.facedown));
        require(Some(card.owner) == terms.cause.actor, &Rule("8.5.1", "a player installs only their own cards"))?;
        let installable = if facedown {
            card.owner == Side::Runner && card_type != CardType::Identity
        } else {
            card_type.is_installed()
        };
        require(installable, &Rule("8.5.1", "cards of that type are never installed"))?;
        let available =
            matches!(card.place, Place::Pile | Place::Aside(_) | Place::Hosted(_)) && card.zone != Zone::Removed;
        require(
            available && !card.is(Status::INSTALLED),
            &Rule("8.5.1", "that card cannot be installed from where it is"),
        )?;
        if self.active.hooks.interrupts.contains(EventKind::Install) {
            let best = self.best_terms(EventKind::Install, slot, terms.terms, terms.cause);
            self.may_go_somewhere(slot, &InstallTerms { terms: best, ..*terms })?;
        } else {
            self.may_go_somewhere(slot, terms)?;
        }
        if card_type == CardType::Program && !facedown && !self.memory_fits(Some(slot), &[]) {
            let all: Objects = self.programs().map(|program| self.object(program)).collect();
            require(
                self.memory_fits(Some(slot), &all),
                &Rule("3.9.3b", "the program needs more memory than there is"),
            )?;
        }
        Ok(())
    }
}
