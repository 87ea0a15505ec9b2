package agon.robocode;

/**
 * Converts between the messages' degrees and the API's radians.
 *
 * <p>The rules work in radians, as Robocode does, and robots test angles with {@code ==}. So each
 * conversion looks for the number that the rules' own conversion turns into the given one, and an
 * angle nearly always crosses unchanged. The bundled samples do the same, in {@code angles.rs}.
 */
final class Angles {
    private static final double DEGREES_IN_RADIAN = 180 / Math.PI;
    private static final double RADIANS_IN_DEGREE = Math.PI / 180;

    private Angles() { }

    static double radians(double degrees) {
        return undo(degrees, DEGREES_IN_RADIAN, degrees * RADIANS_IN_DEGREE);
    }

    static double degrees(double radians) {
        return undo(radians, RADIANS_IN_DEGREE, radians * DEGREES_IN_RADIAN);
    }

    /** Of the numbers beside an estimate that give the product, the roundest. */
    private static double undo(double product, double factor, double estimate) {
        if (product == 0) {
            return product;
        }
        double best = better(estimate, Math.nextDown(estimate), product, factor);
        return better(best, Math.nextUp(estimate), product, factor);
    }

    private static double better(double best, double other, double product, double factor) {
        boolean isBetter = other * factor == product
                && (best * factor != product || roundness(other) > roundness(best));
        return isBetter ? other : best;
    }

    private static int roundness(double number) {
        return Long.numberOfTrailingZeros(Double.doubleToRawLongBits(number));
    }
}
