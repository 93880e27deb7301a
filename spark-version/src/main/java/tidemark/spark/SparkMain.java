package tidemark.spark;

import tidemark.protocol.SideServer;
import tidemark.spark.harness.SparkEngine;

/** Starts the JVM of a Spark side. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] arguments) {
        SideServer.serve(arguments, SparkEngine::deployed);
    }
}
