package agon.robocode;

import agon.tanks.Messages.Colors;
import java.awt.Color;
import java.util.Objects;

/** A tank's five colours. They last for the match, so only a change is sent. */
final class Livery {
    static final int BODY = 0;
    static final int GUN = 1;
    static final int RADAR = 2;
    static final int BULLET = 3;
    static final int SCAN = 4;

    private static final int WITHOUT_OPACITY = 0xffffff;

    private final Integer[] parts = new Integer[SCAN + 1];
    private boolean hasChanged;

    /** A null colour is the seat's own. */
    void paint(int part, Color color) {
        Integer rgb = color == null ? null : color.getRGB() & WITHOUT_OPACITY;
        hasChanged |= !Objects.equals(parts[part], rgb);
        parts[part] = rgb;
    }

    void addChangeTo(Orders orders) {
        if (hasChanged) {
            hasChanged = false;
            orders.colors =
                    new Colors(parts[BODY], parts[GUN], parts[RADAR], parts[BULLET], parts[SCAN]);
        }
    }
}
