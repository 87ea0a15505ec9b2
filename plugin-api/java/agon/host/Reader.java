package agon.host;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decodes the few postcard types that Agon's own messages to a seat hold. */
public final class Reader {
    private final byte[] message;
    private int at;

    public Reader(byte[] message) {
        this.message = message;
    }

    public int number() {
        int number = 0;
        for (int shift = 0;; shift += 7) {
            byte part = message[at++];
            number |= (part & 0x7f) << shift;
            if (part >= 0) {
                return number;
            }
        }
    }

    public int octet() {
        return Byte.toUnsignedInt(message[at++]);
    }

    public double real() {
        long bits = 0;
        for (int place = at + Long.BYTES - 1; place >= at; place--) {
            bits = bits << Byte.SIZE | message[place] & 0xff;
        }
        at += Long.BYTES;
        return Double.longBitsToDouble(bits);
    }

    public boolean flag() {
        return message[at++] != 0;
    }

    byte[] bytes(int count) {
        at += count;
        return Arrays.copyOfRange(message, at - count, at);
    }

    public byte[] bytes() {
        return bytes(number());
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    Map<String, String> pairs() {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (int left = number(); left > 0; left--) {
            pairs.put(text(), text());
        }
        return pairs;
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int left = number(); left > 0; left--) {
            texts.add(text());
        }
        return texts;
    }

    Map<String, byte[]> files() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (int left = number(); left > 0; left--) {
            files.put(text(), bytes());
        }
        return files;
    }
}
