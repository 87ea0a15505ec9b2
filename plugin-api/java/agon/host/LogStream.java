package agon.host;

import java.io.OutputStream;
import java.util.Arrays;

/** Cuts what an agent prints into the log's lines. */
final class LogStream extends OutputStream {
    private static final int LONGEST_LINE = 8192;

    private final byte[] line = new byte[LONGEST_LINE];
    private int length;

    @Override
    public void write(int next) {
        if (next == '\n') {
            emit();
        } else if (next != '\r') {
            if (length == line.length) {
                emit();
            }
            line[length++] = (byte) next;
        }
    }

    /** Sends a line that was begun, so that it is logged in the turn that printed it. */
    void endLine() {
        if (length > 0) {
            emit();
        }
    }

    private void emit() {
        Natives.emit(Host.LOG, Arrays.copyOf(line, length));
        length = 0;
    }
}
