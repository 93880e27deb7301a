package tidemark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tidemark.cli.options.SidesHost;
import tidemark.installation.Installation;

/** Runs a command, in this JVM or through a launcher. The sides are real processes either way. */
public final class Cli {
    private static final Duration PATIENCE = Duration.ofMinutes(8);

    public record Ended(int status, String out, String err) {
        public Ended expect(int expected) {
            assertThat(status).as(out + err).isEqualTo(expected);
            assertThat(err).doesNotContain("\tat ");
            return this;
        }
    }

    /** A process whose output goes to files, so that a test can read it while it runs. */
    public record Running(Process process, Path out, Path err) implements AutoCloseable {
        public Ended end() throws Exception {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("ended in time")
                    .isTrue();
            return new Ended(process.exitValue(), Files.readString(out), Files.readString(err));
        }

        public void await(Callable<Boolean> condition) throws Exception {
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (!condition.call()) {
                boolean ended = process.waitFor(10, TimeUnit.MILLISECONDS);
                assertThat((ended && !condition.call()) || System.nanoTime() > deadline)
                        .as(() -> "gave up waiting: " + read(out) + read(err))
                        .isFalse();
            }
        }

        public void awaitOutput(String text) throws Exception {
            await(() -> (read(out) + read(err)).contains(text));
        }

        public void signal(String name) throws Exception {
            Cli.signal(name, process.toHandle());
        }

        @Override
        public void close() throws IOException {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
            Files.delete(out);
            Files.delete(err);
        }

        private static String read(Path file) {
            try {
                return new String(Files.readAllBytes(file), UTF_8);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private Cli() {}

    /** On warm sides, unless the command may leave a job running or measures their start. */
    public static Ended run(Object... arguments) {
        boolean needsItsOwn = words(arguments).stream().anyMatch(List.of("--live", "--crash-at", "bench")::contains);
        return run(needsItsOwn ? SidesHost.FRESH : SharedSides.HOST, arguments);
    }

    /** With no other engine running. */
    public static Ended runAlone(Object... arguments) throws IOException {
        SharedSides.stop();
        return run(SidesHost.FRESH, arguments);
    }

    private static Ended run(SidesHost host, Object[] arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Tidemark.run(
                new PrintWriter(out),
                new PrintWriter(err),
                host,
                words(arguments).toArray(String[]::new));
        return new Ended(status, out.toString(), err.toString());
    }

    public static Running launch(Object... arguments) throws IOException {
        return start(process(Installation.current().launcher(), arguments));
    }

    public static ProcessBuilder process(Object program, Object... arguments) {
        return new ProcessBuilder(words(program, List.of(arguments)));
    }

    /** With this as its current folder. */
    public static Ended runIn(Path folder, Object... arguments) throws Exception {
        return finish(process(Installation.current().launcher(), arguments).directory(folder.toFile()));
    }

    public static ProcessBuilder withCache(Path cache, Object... arguments) throws IOException {
        ProcessBuilder builder = process(Installation.current().launcher(), arguments);
        builder.environment().put(Installation.CACHE_VARIABLE, cache.toString());
        return builder;
    }

    public static Running start(ProcessBuilder builder) throws IOException {
        Fixtures.requireOrSkip(File.separatorChar == '/', "it needs a POSIX shell and signals");
        Path out = Files.createTempFile("tidemark-test", ".out");
        Path err = Files.createTempFile("tidemark-test", ".err");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        if (!builder.command().get(0).endsWith("/tidemark")) {
            // The launcher tunes its own JVMs. Any other lives too briefly to gain from the optimising compiler.
            builder.environment().putIfAbsent("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        }
        return new Running(
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
    }

    public static Ended finish(ProcessBuilder builder) throws Exception {
        try (Running running = start(builder)) {
            return running.end();
        }
    }

    public static void signal(String name, ProcessHandle process) throws Exception {
        finish(process("sh", "-c", "kill -" + name + " " + process.pid())).expect(0);
    }

    /** Lists among the arguments are spread out. */
    private static List<String> words(Object... arguments) {
        return Stream.of(arguments)
                .flatMap(each ->
                        each instanceof List<?> list ? words(list.toArray()).stream() : Stream.of(each.toString()))
                .toList();
    }
}
