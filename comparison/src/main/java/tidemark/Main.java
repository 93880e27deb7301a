package tidemark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import tidemark.cli.options.SidesHost;
import tidemark.errors.Causes;
import tidemark.side.HeapWatchdog;
import tidemark.sides.EngineShutdown;

/** The JVM would exit with 1 after an uncaught failure, such as a missing library. Here that means "differ". */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        int status = 2;
        try {
            EngineShutdown.prepare();
            HeapWatchdog.watch(
                    EngineShutdown::endEngines,
                    failure -> System.err.println("tidemark: " + Causes.describe(failure)),
                    status);
            Scratch.claimForThisProcess();
            status = Tidemark.run(
                    new PrintWriter(System.out, true, UTF_8),
                    new PrintWriter(System.err, true, UTF_8),
                    SidesHost.FRESH,
                    arguments);
        } catch (Throwable failure) {
            System.err.println("tidemark: " + failure);
        } finally {
            System.exit(status);
        }
    }
}
