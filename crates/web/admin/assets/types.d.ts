// The parts of the API's answers that the pages read. /admin/api/openapi.json describes them all.

type Role = "viewer" | "moderator" | "owner";
type GameType = "dm" | "tdm" | "ctf" | "champion";
type Point = [number, number];
type Child = Node | string | number | false | null | undefined | Child[];

interface Me { name: string; role: Role; csrf_token: string }
/** `signal` aborts when the page is left. `path` is what follows the page's name in the URL. */
interface Visit { me: Me; signal: AbortSignal; path: string[] }
interface Ways { has_owner: boolean; oidc: boolean; confidential: boolean }
/** `follow` calls its function with the session now and after each `refresh`, which also comes by itself. */
interface SessionVisit extends Visit {
  session: SessionDetails; url: string; refresh: () => Promise<void>; follow: (show: (session: SessionDetails) => void) => void;
}

interface Session {
  id: string; name: string; title: string; port: number; game_type: GameType; game_type_in_play: GameType | null; running: boolean;
  problem: string | null; script: string | null; map: string | null; players: number;
  node: string | null; max_players: number; has_password: boolean; bots: number; bot_skill: string; record: boolean;
  rotation: string[]; votable: string[]; next_port: number | null; closed_teams: string[];
}
interface SessionDetails extends Session { variables: Variable[]; is_recording: boolean }
interface SessionMute { address: string; name: string | null }
interface Variable {
  name: string; help: string; kind: "bool" | "int" | "float" | "text"; takes: string;
  min: number | null; max: number | null; value: boolean | number | string;
  default: boolean | number | string; secret: boolean;
}
interface Sample {
  sessions: number; players: number; tick_ms: number; bytes_in_per_second: number;
  bytes_out_per_second: number;
}
interface Overview { version: string; node: string | null; sessions: Session[]; samples: Sample[]; warnings: string[]; open_reports: number }

interface Scorer { name: string; team: string; score: number; kills: number; deaths: number; address: string | null }
interface Player extends Scorer {
  id: number; slot: number; is_bot: boolean; is_muted: boolean; ping_ms: number; mac: string | null;
  body: { life: number; at: Point; aim: Point } | null;
}
interface Game {
  map: string; picture: string; size: Point; game_type: GameType; state: string; seconds_left: number | null;
  scores: Point; players: Player[]; flags: { at: Point; carried: boolean }[];
  projectiles: { kind: string; at: Point }[]; shots: [Point, Point][];
}
interface Author { id: number; name: string; joined_ms: number }
interface Line { at: number; kind: string; text: string; author: Author | null }
interface Frame { game: Game | null; lines: Line[] }

interface GameMap {
  name: string; checksum: string; author: string; origin: string; width: number; height: number; spawns: number;
  has_flags: boolean; warnings?: string[];
}
interface Ban { id: string; subject: string; name: string; reason: string; banned_by: string; created_at: number; expires_at: number | null }
interface SessionMatch {
  teams: { name: string; roster: string[] }[]; maps: string[]; game_type: GameType; starts_at: number;
  stage: "planned" | "warm_up" | "live"; map_number: number; maps_won: Point; waiting_for: string | null;
  absent: string[]; unready: string[];
}
interface PlayerReport {
  id: number; at: number; session: string; session_name: string; reporter: string; text: string; closed_by: string | null;
  chat: { at: number; author: string | null; text: string }[];
}
interface GameVisit { id: number; at: number; session: string; name: string; profile_id: number | null; address: string }
interface AuditEntry { id: number; at: number; actor: string; action: string; detail: string; address: string | null; link: string | null }
interface Account { id: string; name: string; role: Role; email: string | null; has_password: boolean; player: string | null; link?: string }
interface Token { id: string; label: string; account: string; role: Role; created_at: number; last_used_at: number | null; token?: string }

interface TitleVisit extends Visit { url: string }
interface Lobby {
  id: number; name: string; official: boolean;
  players: number; max_players: number; games: number; max_games: number; min_rating: number; max_rating: number;
  hosted: { name: string; players: unknown[]; max_players: number }[];
}
interface LobbyPlayer {
  id: number; name: string; profile_id: number | null; rating: number; lobby: number | null;
  is_unpatched: boolean; is_hosting: boolean; is_muted: boolean; address: string | null;
}
interface LobbyLine {
  id: string; at: number; lobby: number; room: string | null; player_id: number; profile_id: number | null; name: string; text: string;
}
interface LobbyMute { name: string; profile_id: number | null; address: string | null; expires_at: number | null }
interface Room { id: number; name: string; topic: string; players: number }
interface TitleNow {
  motd: string; lobbies: Lobby[]; rooms: Room[]; total_rooms: number; players: LobbyPlayer[]; total_players: number; chat: LobbyLine[];
}
interface FoundProfile { id: number; login: string; created_at: number; is_unpatched: boolean; name: string | null; names: string[] }
interface ProfileBan { profile_id: number; login: string; names: string[]; reason: string; expires_at: number | null }
interface RankedMatch {
  id: number; level: string; mode: string; standing: "counted" | "held" | "void"; played_at: number;
  scores: { profile_id: number; name: string; [measure: string]: string | number }[];
}

interface GameSpyHost {
  game: string; title: string; name: string; map: string; mode: string; players: number; max_players: number;
  address: string | null; reachable: boolean;
}
interface Negotiation {
  began_at: number; game: string; joiner: string | null; host: string | null; route: "direct" | "lan" | "relay" | null;
  outcome: "pending" | "connected" | "failed" | "no_partner" | "unreported";
}
interface GameSpyNow {
  enabled: boolean; known_games: number; total_hosts: number; hosts: GameSpyHost[]; negotiations: Negotiation[];
  unknown_games: { name: string; count: number; asked_at: number }[];
}

interface ClusterNode {
  id: string; name: string; public_address: string | null; version: string; started_at: number;
  draining: boolean; renewing: boolean; sessions: string[]; players: number;
}
