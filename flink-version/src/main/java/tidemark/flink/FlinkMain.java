package tidemark.flink;

import tidemark.flink.harness.FlinkEngine;
import tidemark.protocol.SideServer;

/** Starts the JVM of a Flink side. */
public final class FlinkMain {
    private FlinkMain() {}

    public static void main(String[] arguments) {
        SideServer.serve(arguments, FlinkEngine::deployed);
    }
}
