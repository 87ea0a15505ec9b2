package agon.host;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Encodes the few postcard types that the ABI's records hold. */
public final class Writer {
    private static final int USUAL_BYTES = 64;

    /** Not a stream, which would take a lock for each byte of each turn's action. */
    private byte[] message = new byte[USUAL_BYTES];
    private int length;

    public Writer number(int number) {
        int rest = number;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            octet(rest | 0x80);
        }
        octet(rest);
        return this;
    }

    public Writer octet(int octet) {
        makeRoom(1);
        message[length++] = (byte) octet;
        return this;
    }

    public Writer flag(boolean flag) {
        return octet(flag ? 1 : 0);
    }

    public Writer real(double value) {
        long bits = Double.doubleToRawLongBits(value);
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            octet((int) (bits >>> shift));
        }
        return this;
    }

    /** The four bytes of a colour, given as {@code 0xAARRGGBB}. */
    Writer color(int argb) {
        for (int shift : new int[] {16, 8, 0, 24}) {
            octet(argb >>> shift);
        }
        return this;
    }

    Writer floats(double... values) {
        for (double value : values) {
            int bits = Float.floatToIntBits((float) value);
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                octet(bits >>> shift);
            }
        }
        return this;
    }

    public Writer bytes(byte[] bytes) {
        number(bytes.length);
        makeRoom(bytes.length);
        System.arraycopy(bytes, 0, message, length, bytes.length);
        length += bytes.length;
        return this;
    }

    Writer text(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    Writer texts(List<String> texts) {
        number(texts.size());
        for (String text : texts) {
            text(text);
        }
        return this;
    }

    Writer files(Map<String, byte[]> files) {
        number(files.size());
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            text(file.getKey()).bytes(file.getValue());
        }
        return this;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(message, length);
    }

    private void makeRoom(int count) {
        if (length + count > message.length) {
            message = Arrays.copyOf(message, Math.max(2 * message.length, length + count));
        }
    }
}
