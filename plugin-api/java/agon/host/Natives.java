package agon.host;

/** What the worker implements, in {@code host/sandbox/src/jvm}. */
final class Natives {
    private Natives() { }

    /** Adds a record to the answer that is being put together. */
    static native void emit(int kind, byte[] data);

    /** Sends the answer, and waits for the next request. */
    static native byte[] exchange();
}
