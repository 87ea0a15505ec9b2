package agon.host;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Encodes the few postcard types that the ABI's records hold. */
public final class Writer {
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    public Writer number(int number) {
        int rest = number;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            message.write(rest | 0x80);
        }
        message.write(rest);
        return this;
    }

    public Writer octet(int octet) {
        message.write(octet);
        return this;
    }

    public Writer flag(boolean flag) {
        return octet(flag ? 1 : 0);
    }

    public Writer real(double value) {
        long bits = Double.doubleToRawLongBits(value);
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            message.write((int) (bits >>> shift));
        }
        return this;
    }

    /** The four bytes of a colour, given as {@code 0xAARRGGBB}. */
    Writer color(int argb) {
        for (int shift : new int[] {16, 8, 0, 24}) {
            message.write(argb >>> shift);
        }
        return this;
    }

    Writer floats(double... values) {
        for (double value : values) {
            int bits = Float.floatToIntBits((float) value);
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                message.write(bits >>> shift);
            }
        }
        return this;
    }

    public Writer bytes(byte[] bytes) {
        number(bytes.length);
        message.writeBytes(bytes);
        return this;
    }

    Writer text(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    Writer files(Map<String, byte[]> files) {
        number(files.size());
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            text(file.getKey()).bytes(file.getValue());
        }
        return this;
    }

    public byte[] toBytes() {
        return message.toByteArray();
    }
}
