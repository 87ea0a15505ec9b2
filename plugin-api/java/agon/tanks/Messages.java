// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
package agon.tanks;

import agon.host.Reader;
import agon.host.Writer;
import java.util.ArrayList;
import java.util.List;

/** What a tank is told, and what it answers. A value that may be missing is then null. */
public final class Messages {
    public static final String GAME = "tanks";
    public static final String ROLE = "driver";
    public static final int PROTOCOL = 2;
    public static final String TANK_PARAMETER = "tank";
    public static final String DROID = "droid";
    public static final String SENTRY = "sentry";
    public static final int LONGEST_MESSAGE = 32768;
    public static final int MOST_MESSAGES = 256;
    public static final int MOST_BYTES_IN_A_TURN = 49152;
    public static final double MAX_VELOCITY = 8.0;
    public static final double MAX_BODY_RATE = 10.0;
    public static final double MIN_POWER = 0.1;
    public static final double MAX_POWER = 3.0;

    private Messages() { }

    /** A bullet as it ended. */
    public record Bullet(int owner, int number, double power, double heading, Point at) {
        public static Bullet read(Reader in) {
            int owner = in.octet();
            int number = in.number();
            double power = in.real();
            double heading = in.real();
            Point at = Point.read(in);
            return new Bullet(owner, number, power, heading, at);
        }
    }

    /** As `Event` in Rust. */
    public interface Event {
        /** As `Event::RoundEnded` in Rust. */
        record RoundEnded() implements Event { }

        /** As `Event::Win` in Rust. */
        record Win() implements Event { }

        /** The last commands came too late, and were dropped. */
        record SkippedTurn() implements Event { }

        /** As `Event::RobotDeath` in Rust. */
        record RobotDeath(int other) implements Event { }

        /** As `Event::BulletMissed` in Rust. */
        record BulletMissed(Bullet bullet) implements Event { }

        /** As `Event::BulletHitBullet` in Rust. */
        record BulletHitBullet(Bullet bullet, Bullet other) implements Event { }

        /** As `Event::BulletHit` in Rust. */
        record BulletHit(int victim, double energy, Bullet bullet) implements Event { }

        /** As `Event::HitRobot` in Rust. */
        record HitRobot(int other, double bearing, double energy,
                boolean myFault) implements Event { }

        /** As `Event::HitWall` in Rust. */
        record HitWall(double bearing) implements Event { }

        /** As `Event::HitByBullet` in Rust. */
        record HitByBullet(double bearing, Bullet bullet) implements Event { }

        /** As `Event::Scanned` in Rust. */
        record Scanned(Scan scan) implements Event { }

        /** As `Event::Death` in Rust. */
        record Death() implements Event { }

        static Event read(Reader in) {
            return switch (in.number()) {
                case 0 -> new RoundEnded();
                case 1 -> new Win();
                case 2 -> new SkippedTurn();
                case 3 -> new RobotDeath(in.octet());
                case 4 -> new BulletMissed(Bullet.read(in));
                case 5 -> new BulletHitBullet(Bullet.read(in), Bullet.read(in));
                case 6 -> new BulletHit(in.octet(), in.real(), Bullet.read(in));
                case 7 -> new HitRobot(in.octet(), in.real(), in.real(), in.flag());
                case 8 -> new HitWall(in.real());
                case 9 -> new HitByBullet(in.real(), Bullet.read(in));
                case 10 -> new Scanned(Scan.read(in));
                case 11 -> new Death();
                default -> throw new IllegalArgumentException("no Event");
            };
        }
    }

    /** Shown before each turn. It comes once more, as a notice, when the tank dies or the round
     * ends. */
    public record Observation(int round, int turn, Status me, int others, int sentries,
            List<Event> events) {
        public static Observation read(Reader in) {
            int round = in.number();
            int turn = in.number();
            Status me = Status.read(in);
            int others = in.octet();
            int sentries = in.octet();
            List<Event> events = new ArrayList<>();
            for (int left = in.number(); left > 0; left--) {
                events.add(Event.read(in));
            }
            return new Observation(round, turn, me, others, sentries, events);
        }
    }

    /** As `Point` in Rust. */
    public record Point(double x, double y) {
        public static Point read(Reader in) {
            double x = in.real();
            double y = in.real();
            return new Point(x, y);
        }
    }

    /** A message from a teammate. */
    public record Received(int sender, byte[] data) {
        public static Received read(Reader in) {
            int sender = in.octet();
            byte[] data = in.bytes();
            return new Received(sender, data);
        }
    }

    /** One tank's own share of a finished match. A team's places count for its leader. */
    public record Results(int rank, double score, double survival, double lastSurvivor,
            double bulletDamage, double bulletKillBonus, double ramDamage, double ramKillBonus,
            int firsts, int seconds, int thirds) {
        public static Results read(Reader in) {
            int rank = in.number();
            double score = in.real();
            double survival = in.real();
            double lastSurvivor = in.real();
            double bulletDamage = in.real();
            double bulletKillBonus = in.real();
            double ramDamage = in.real();
            double ramKillBonus = in.real();
            int firsts = in.number();
            int seconds = in.number();
            int thirds = in.number();
            return new Results(rank, score, survival, lastSurvivor, bulletDamage, bulletKillBonus,
                    ramDamage, ramKillBonus, firsts, seconds, thirds);
        }
    }

    /** A tank that the radar passed over. */
    public record Scan(int other, double bearing, double distance, double heading, double velocity,
            double energy, boolean sentry) {
        public static Scan read(Reader in) {
            int other = in.octet();
            double bearing = in.real();
            double distance = in.real();
            double heading = in.real();
            double velocity = in.real();
            double energy = in.real();
            boolean sentry = in.flag();
            return new Scan(other, bearing, distance, heading, velocity, energy, sentry);
        }
    }

    /** A tank's own state. */
    public record Status(Point at, double heading, double gunHeading, double radarHeading,
            double velocity, double energy, double gunHeat, double distanceRemaining,
            double turnRemaining, double gunTurnRemaining, double radarTurnRemaining) {
        public static Status read(Reader in) {
            Point at = Point.read(in);
            double heading = in.real();
            double gunHeading = in.real();
            double radarHeading = in.real();
            double velocity = in.real();
            double energy = in.real();
            double gunHeat = in.real();
            double distanceRemaining = in.real();
            double turnRemaining = in.real();
            double gunTurnRemaining = in.real();
            double radarTurnRemaining = in.real();
            return new Status(at, heading, gunHeading, radarHeading, velocity, energy, gunHeat,
                    distanceRemaining, turnRemaining, gunTurnRemaining, radarTurnRemaining);
        }
    }

    /** Shown before each turn. It also comes as a notice when the tank dies, and when a round ends.
     * */
    public record TeamObservation(Observation tank, int seat, List<Integer> team,
            List<String> names, List<Received> messages, List<Bullet> bullets, Results results) {
        public static TeamObservation read(Reader in) {
            Observation tank = Observation.read(in);
            int seat = in.octet();
            List<Integer> team = new ArrayList<>();
            for (int left = in.number(); left > 0; left--) {
                team.add(in.octet());
            }
            List<String> names = new ArrayList<>();
            for (int left = in.number(); left > 0; left--) {
                names.add(in.text());
            }
            List<Received> messages = new ArrayList<>();
            for (int left = in.number(); left > 0; left--) {
                messages.add(Received.read(in));
            }
            List<Bullet> bullets = new ArrayList<>();
            for (int left = in.number(); left > 0; left--) {
                bullets.add(Bullet.read(in));
            }
            Results results = in.flag() ? Results.read(in) : null;
            return new TeamObservation(tank, seat, team, names, messages, bullets, results);
        }
    }

    /** Each is written 0xRRGGBB. A part that has none takes its seat's colour. */
    public record Colors(Integer body, Integer gun, Integer radar, Integer bullet, Integer scan) {
        public void write(Writer out) {
            out.flag(body != null);
            if (body != null) {
                out.number(body);
            }
            out.flag(gun != null);
            if (gun != null) {
                out.number(gun);
            }
            out.flag(radar != null);
            if (radar != null) {
                out.number(radar);
            }
            out.flag(bullet != null);
            if (bullet != null) {
                out.number(bullet);
            }
            out.flag(scan != null);
            if (scan != null) {
                out.number(scan);
            }
        }
    }

    /** One turn's commands. `None` leaves a thing as it is, so the default carries on as before. */
    public record Commands(Double ahead, Double turnRight, Double turnGunRight,
            Double turnRadarRight, Double fire, boolean scan, Double maxVelocity,
            Double maxTurnRate, Boolean adjustGunForBody, Boolean adjustRadarForBody,
            Boolean adjustRadarForGun, boolean basic, Integer assist) {
        public void write(Writer out) {
            out.flag(ahead != null);
            if (ahead != null) {
                out.real(ahead);
            }
            out.flag(turnRight != null);
            if (turnRight != null) {
                out.real(turnRight);
            }
            out.flag(turnGunRight != null);
            if (turnGunRight != null) {
                out.real(turnGunRight);
            }
            out.flag(turnRadarRight != null);
            if (turnRadarRight != null) {
                out.real(turnRadarRight);
            }
            out.flag(fire != null);
            if (fire != null) {
                out.real(fire);
            }
            out.flag(scan);
            out.flag(maxVelocity != null);
            if (maxVelocity != null) {
                out.real(maxVelocity);
            }
            out.flag(maxTurnRate != null);
            if (maxTurnRate != null) {
                out.real(maxTurnRate);
            }
            out.flag(adjustGunForBody != null);
            if (adjustGunForBody != null) {
                out.flag(adjustGunForBody);
            }
            out.flag(adjustRadarForBody != null);
            if (adjustRadarForBody != null) {
                out.flag(adjustRadarForBody);
            }
            out.flag(adjustRadarForGun != null);
            if (adjustRadarForGun != null) {
                out.flag(adjustRadarForGun);
            }
            out.flag(basic);
            out.flag(assist != null);
            if (assist != null) {
                out.octet(assist);
            }
        }
    }

    /** Bytes for a teammate. What they mean is the team's own business. */
    public record Message(Integer to, byte[] data) {
        public void write(Writer out) {
            out.flag(to != null);
            if (to != null) {
                out.octet(to);
            }
            out.bytes(data);
        }
    }

    /** One turn's commands and messages. The default carries on as before, and sends nothing. */
    public record TeamCommands(Commands tank, boolean curve, boolean disable,
            List<Message> messages, Colors colors) {
        public void write(Writer out) {
            tank.write(out);
            out.flag(curve);
            out.flag(disable);
            out.number(messages.size());
            for (Message item : messages) {
                item.write(out);
            }
            out.flag(colors != null);
            if (colors != null) {
                colors.write(out);
            }
        }
    }
}
