package agon.robocode;

import java.util.Map;

/** The match's settings that a robot can ask for. */
record Settings(int rounds, double width, double height, double cooling, int border) {
    static Settings of(Map<String, String> settings) {
        return new Settings(
                Integer.parseInt(settings.get("rounds")),
                Double.parseDouble(settings.get("width")),
                Double.parseDouble(settings.get("height")),
                Double.parseDouble(settings.get("cooling")),
                Integer.parseInt(settings.get("border")));
    }
}
