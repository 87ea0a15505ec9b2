package agon.robocode;

import agon.tanks.Messages;
import agon.tanks.Messages.Event.BulletHit;
import agon.tanks.Messages.Event.BulletHitBullet;
import agon.tanks.Messages.Event.BulletMissed;
import agon.tanks.Messages.Event.HitByBullet;
import agon.tanks.Messages.Event.HitRobot;
import agon.tanks.Messages.Event.HitWall;
import agon.tanks.Messages.Event.RobotDeath;
import agon.tanks.Messages.Event.Scanned;
import agon.tanks.Messages.Results;
import agon.tanks.Messages.Scan;
import robocode.BattleEndedEvent;
import robocode.BattleResults;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.RoundEndedEvent;
import robocode.ScannedRobotEvent;
import robocode.SkippedTurnEvent;
import robocode.WinEvent;

/** Turns what an observation reports into Robocode's events. */
final class News {
    private News() { }

    static Event translate(Messages.Event report, Tank tank, Bullets bullets, int totalTurns) {
        if (report instanceof Scanned scanned) {
            Scan scan = scanned.scan();
            return new ScannedRobotEvent(
                    tank.nameOf(scan.other()), scan.energy(), Angles.radians(scan.bearing()),
                    scan.distance(), Angles.radians(scan.heading()), scan.velocity(),
                    scan.sentry());
        }
        if (report instanceof BulletMissed miss) {
            return new BulletMissedEvent(bullets.ended(miss.bullet(), null));
        }
        if (report instanceof BulletHit hit) {
            String victim = tank.nameOf(hit.victim());
            return new BulletHitEvent(victim, hit.energy(), bullets.ended(hit.bullet(), victim));
        }
        if (report instanceof HitByBullet hit) {
            return new HitByBulletEvent(
                    Angles.radians(hit.bearing()), bullets.ended(hit.bullet(), tank.name()));
        }
        if (report instanceof BulletHitBullet hit) {
            return new BulletHitBulletEvent(
                    bullets.ended(hit.bullet(), null), bullets.ended(hit.other(), null));
        }
        if (report instanceof HitRobot ram) {
            return new HitRobotEvent(
                    tank.nameOf(ram.other()), Angles.radians(ram.bearing()), ram.energy(),
                    ram.myFault());
        }
        if (report instanceof HitWall hit) {
            return new HitWallEvent(Angles.radians(hit.bearing()));
        }
        if (report instanceof RobotDeath death) {
            return new RobotDeathEvent(tank.nameOf(death.other()));
        }
        int turn = tank.seen().tank().turn();
        if (report instanceof Messages.Event.SkippedTurn) {
            return new SkippedTurnEvent(turn - 1);
        }
        if (report instanceof Messages.Event.RoundEnded) {
            return new RoundEndedEvent(tank.status().getRoundNum(), turn, totalTurns);
        }
        return report instanceof Messages.Event.Win ? new WinEvent() : new DeathEvent();
    }

    static Event battleEnded(String name, Results results) {
        return new BattleEndedEvent(false, new BattleResults(
                name, results.rank(), results.score(), results.survival(), results.lastSurvivor(),
                results.bulletDamage(), results.bulletKillBonus(), results.ramDamage(),
                results.ramKillBonus(), results.firsts(), results.seconds(), results.thirds()));
    }
}
