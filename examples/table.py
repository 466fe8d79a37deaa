#!/usr/bin/env python3
"""A blackjack table in the terminal that knows no rule of the game.

pitboss deals, says whose turn it is and what is legal, advises and pays. This
program keeps the bankrolls and the shoe's seed, and asks the players.

    pitboss serve &
    python3 examples/table.py Ann Bob
    python3 examples/table.py --rules european --auto 20
"""

import argparse
import hashlib
import json
import secrets
import sys
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from http.client import HTTPException
from typing import Any

Json = dict[str, Any]

HOUSE_PHRASE = "good luck"
DECK = 52
PIPS = str.maketrans("SHDC", "♠♥♦♣")
KEYS = {"split": "p", "surrender": "r", "half_win": "w", "decline": "n"}


class ServiceError(Exception):
    """The game cannot go on."""


class RefusedError(ServiceError):
    """The service refused a request, and said why."""


@dataclass
class Service:
    url: str
    rules: str | Json

    def post(self, path: str, **fields: object) -> Json:
        # Amounts go as strings, so that no float ever holds one.
        body = json.dumps({"rules": self.rules, **fields}, default="{:f}".format)
        try:
            url = self.url.rstrip("/") + path
            with urllib.request.urlopen(url, body.encode(), timeout=60) as response:
                answer: Json = json.load(response)
                return answer
        except urllib.error.HTTPError as error:
            if error.headers.get_content_type() == "application/problem+json":
                raise RefusedError(json.load(error)["detail"]) from error
            raise ServiceError(f"{self.url} is not pitboss: {error}") from error
        except (OSError, ValueError, HTTPException) as error:
            hint = "start one with `pitboss serve`, or give --url"
            raise ServiceError(f"no service at {self.url} ({error}); {hint}") from error


@dataclass
class Player:
    name: str
    bankroll: Decimal
    bet: Decimal


@dataclass
class Shoe:
    """One shuffle, fair by commit-and-reveal.

    The house is bound to its secret before it hears the players' phrase, so
    neither side can choose the cards, and anyone can replay the seed afterwards.
    """

    secret: str = field(default_factory=lambda: secrets.token_hex(16))
    phrase: str = ""
    cards_used: int = 0
    seen: list[str] = field(default_factory=list)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret.encode()).hexdigest()

    @property
    def seed(self) -> str:
        return f"{self.secret}:{self.phrase}"


def amount(text: str) -> Decimal:
    """Reads a sum of money above zero."""
    with suppress(InvalidOperation):
        value = Decimal(text)
        if value.is_finite() and value > 0 and "e" not in text.lower():
            return value
    raise argparse.ArgumentTypeError(f"{text!r} is not an amount, such as 10 or 7.50")


def key_for(action: str) -> str:
    return KEYS.get(action, action[0])


def describe(hand: Json) -> str:
    total = f"soft {hand['total']}" if hand["soft"] else hand["total"]
    score = "blackjack" if hand["blackjack"] else "bust" if hand["bust"] else total
    return f"{' '.join(hand['cards']).translate(PIPS)} ({score})"


def all_hands(state: Json) -> list[Json]:
    return [hand for seat in state["seats"] for hand in seat["hands"]]


def advised(advice: Json, legal: list[str]) -> str:
    """The advice's answer to a turn, which may be an offer rather than a play."""
    if "insurance" in legal and advice["insurance"]["take"]:
        return "insurance"
    # Even money is a sure win of one bet.
    if "even_money" in legal and advice["actions"][0]["ev"] < 1:
        return "even_money"
    best: str = advice["action"]
    return best if best in legal else "decline"


class Table:
    def __init__(self, service: Service, players: list[Player], auto: int | None):
        self.service = service
        self.players = players
        self.auto = auto
        self.rounds = 0
        rules = service.post("/v1/odds")["rules"]
        self.min_bet = Decimal(rules["min_bet"] or 0)
        decks = 6 if rules["decks"] == "infinite" else rules["decks"]
        # The house's choice: a quarter of the shoe is never dealt, or more if a
        # full table might run out of cards.
        reserve = max(decks * DECK // 4, 10 * (len(players) + 1))
        self.cut_card = max(decks * DECK - reserve, 0)

    def ask(self, prompt: str, default: str = "") -> str:
        """A player's answer. Raises EOFError if they leave."""
        answer = input(prompt).strip() if self.auto is None else default
        if self.auto is None and not sys.stdin.isatty():
            print(answer)
        if answer.lower() in ("q", "quit"):
            raise EOFError
        return answer or default

    def seated(self) -> list[Player]:
        """Those who can go on, which on advice means repeating their bet."""
        if self.rounds == self.auto:
            return []
        able = [p for p in self.players if p.bankroll and p.bankroll >= self.min_bet]
        return [p for p in able if self.auto is None or p.bankroll >= p.bet]

    def play_shoe(self) -> None:
        shoe = Shoe()
        print(f"\nNew shoe. SHA-256 of the house's secret: {shoe.commitment}")
        try:
            shoe.phrase = self.ask("A phrase to shuffle with: ", HOUSE_PHRASE)
            while players := self.seated():
                if self.play_round(shoe, players)["reshuffle"]:
                    print("\nThe cut card is out.")
                    break
        finally:
            print(f"\nThe secret was {shoe.secret}, and the seed {shoe.seed}")
            print(f"Check it: printf %s {shoe.secret} | sha256sum")

    def play_round(self, shoe: Shoe, players: list[Player]) -> Json:
        print(f"\nRound {self.rounds + 1}")
        for player in players:
            self.take_bet(player)
        actions: list[str] = []
        state = self.replay(shoe, players, actions)
        while state["status"] == "in_progress":
            player = players[state["turn"]["seat"]]
            actions.append(self.choose(shoe, state, player))
            state = self.replay(shoe, players, actions)
        self.pay(state, players)
        self.rounds += 1
        shoe.cards_used = state["cards_used"]
        for hand in [state["dealer"], *all_hands(state)]:
            shoe.seen += hand["cards"]
        return state

    def replay(self, shoe: Shoe, players: list[Player], actions: list[str]) -> Json:
        return self.service.post(
            "/v1/rounds/play",
            seats=[{"bet": player.bet} for player in players],
            seed=shoe.seed,
            burn=shoe.cards_used,
            cut_card=self.cut_card,
            actions=actions,
        )

    def take_bet(self, player: Player) -> None:
        while True:
            usual = f"{min(player.bet, player.bankroll):f}"
            prompt = f"{player.name} has {player.bankroll:f}. Bet [{usual}]: "
            try:
                bet = amount(self.ask(prompt, usual))
                # A deal from any seed shows whether the table takes this bet.
                self.service.post("/v1/rounds/play", seats=[{"bet": bet}], seed="bet")
            except (argparse.ArgumentTypeError, RefusedError) as error:
                if self.auto is not None:
                    raise
                print(f"  {error}")
                continue
            if bet <= player.bankroll:
                player.bet = bet
                return
            print(f"  {player.name} has only {player.bankroll:f}")

    def choose(self, shoe: Shoe, state: Json, player: Player) -> str:
        seat = state["seats"][state["turn"]["seat"]]
        hand = seat["hands"][state["turn"]["hand"]]
        legal = affordable(state["legal_actions"], seat, player)
        print(f"{player.name}: {describe(hand)} against {describe(state['dealer'])}")
        if self.auto is not None:
            action = advised(self.advice(shoe, state, hand, legal), legal)
            print(f"  {action}")
            return action
        menu = ", ".join(f"{action} [{key_for(action)}]" for action in legal)
        while True:
            answer = self.ask(f"  {menu}, hint [?], quit [q]: ").lower()
            for action in legal:
                if answer in (action, key_for(action)):
                    return action
            if answer in ("?", "hint"):
                advice = self.advice(shoe, state, hand, legal)
                label = "Hint" if advice["exact"] else "Approximate hint"
                print(f"  {label}: {advised(advice, legal)}. {advice['explanation']}")
            else:
                print(f"  {answer!r} is not one of the choices")

    def advice(self, shoe: Shoe, state: Json, hand: Json, legal: list[str]) -> Json:
        """Advice that knows every card shown since the shuffle."""
        others = [other for other in all_hands(state) if other is not hand]
        seen = shoe.seen + [card for other in others for card in other["cards"]]
        return self.service.post(
            "/v1/advice",
            hand=hand["cards"],
            dealer=state["dealer"]["cards"][0],
            seen=seen,
            split_hands=len(state["seats"][state["turn"]["seat"]]["hands"]),
            peeked=state["peeked"],
            allowed=None if "decline" in legal else legal,
        )

    def pay(self, state: Json, players: list[Player]) -> None:
        print(f"Dealer: {describe(state['dealer'])}")
        results = state["settlement"]["seats"]
        for player, seat, result in zip(players, state["seats"], results, strict=True):
            print(f"{player.name}: {', '.join(map(describe, seat['hands']))}")
            for wager in result["wagers"]:
                print(f"  {Decimal(wager['net']):+f} {wager['kind']}: {wager['reason']}")
            player.bankroll += Decimal(result["net"])


def affordable(legal: list[str], seat: Json, player: Player) -> list[str]:
    """The legal actions that the player has the chips for: the table gives no credit."""
    costs = {"double": player.bet, "split": player.bet, "insurance": player.bet / 2}
    staked = sum(Decimal(hand["stake"]) for hand in seat["hands"])
    free = player.bankroll - staked - (costs["insurance"] if seat["insurance"] else 0)
    return [action for action in legal if costs.get(action, 0) <= free]


def rules_spec(text: str) -> str | Json:
    try:
        spec: str | Json = json.loads(text) if text.lstrip().startswith("{") else text
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"not JSON: {error}") from error
    return spec


def round_count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of rounds")
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", default=["Player"], help="one for each seat")
    add("--url", default="http://127.0.0.1:8080", help="default: %(default)s")
    add("--rules", type=rules_spec, default="classic", help="a name, or JSON")
    add("--bankroll", type=amount, default="1000", help="default: %(default)s each")
    add("--bet", type=amount, default="10", help="the first bet; default: %(default)s")
    add("--auto", type=round_count, metavar="N", help="play N rounds on advice")
    return parser.parse_args()


def main() -> int:
    given = arguments()
    players = [Player(name, given.bankroll, given.bet) for name in given.names]
    try:
        table = Table(Service(given.url, given.rules), players, given.auto)
        # A round that is left unfinished is void.
        with suppress(EOFError, KeyboardInterrupt):
            while table.seated():
                table.play_shoe()
    except ServiceError as error:
        print(f"table.py: {error}", file=sys.stderr)
        return 1
    print(f"\nRounds played: {table.rounds}")
    for player in players:
        net = player.bankroll - given.bankroll
        print(f"{player.name} leaves with {player.bankroll:f} ({net:+f})")
    return 0


if __name__ == "__main__":
    sys.exit(main())
