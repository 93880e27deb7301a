package tidemark.side;

import java.lang.reflect.Proxy;

/** Ctrl-C. A shutdown hook could neither keep a process alive nor choose its exit status. */
public final class Interrupts {
    private Interrupts() {}

    public static void onInterrupt(Runnable action) {
        handle("INT", action);
    }

    public static void onInterruptOrTermination(Runnable action) {
        handle("INT", action);
        handle("TERM", action);
    }

    /** The JDK keeps {@code sun.misc.Signal} for this, but naming it raises a warning that nothing can turn off. */
    private static void handle(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object calling = Proxy.newProxyInstance(null, new Class<?>[] {handler}, (self, method, arguments) -> {
                action.run();
                return null;
            });
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), calling);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("This JDK has no sun.misc.Signal", failure);
        }
    }
}
