package tidemark.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.report.Console;
import tidemark.sides.ClassSaver;

/** Runs whole processes, one at a time, and notes what they took. */
record BenchRunner(Installation installation, Console console, Figures figures, Path scratch) {
    static final String COMPARE = "tidemark compare";

    private static final String CAUSE = "tidemark: ";

    record Ended(int status, Usage usage) {}

    /** The same, noting nothing. */
    BenchRunner uncounted() {
        return new BenchRunner(installation, console, new Figures(), scratch);
    }

    /** Fills the caches: a first run lists classes, and a second saves them. One that finds them saved is the last. */
    void warmUp(Trial uncounted) throws IOException {
        List<Long> before = cacheTimes();
        uncounted.run();
        if (!before.equals(cacheTimes())) {
            uncounted.run();
        }
    }

    private List<Long> cacheTimes() throws IOException {
        return Disk.list(installation.cache()).stream()
                .map(file -> file.toFile().lastModified())
                .toList();
    }

    /** It saves all the classes that are due, so that two runs fill the caches. */
    ProcessBuilder tidemark(Object... arguments) {
        ProcessBuilder command =
                new ProcessBuilder(Stream.concat(Stream.of(installation.launcher()), Stream.of(arguments))
                        .map(String::valueOf)
                        .toList());
        command.environment().put(ClassSaver.LIMIT_VARIABLE, "99");
        return command;
    }

    /** From start to exit. It counts only if it ends with one of these statuses. */
    Ended measure(String workload, String subject, ProcessBuilder process, Integer... statuses) throws IOException {
        try (Usage usage = new Usage()) {
            int status = require(
                    subject,
                    process.redirectOutput(output().toFile())
                            .redirectError(log().toFile())
                            .start(),
                    statuses);
            usage.noteAs(figures, workload, subject);
            return new Ended(status, usage);
        }
    }

    int require(String subject, Process process, Integer... statuses) throws IOException {
        int status = process.onExit().join().exitValue();
        if (!List.of(statuses).contains(status)) {
            String said = new String(Files.readAllBytes(log()), UTF_8);
            int cause = said.lastIndexOf(CAUSE);
            throw new Refusal(subject + " ended with status " + status + ", so its timing does not count"
                    + (cause < 0
                            ? ". See " + output() + " and " + log()
                            : ": " + said.substring(cause + CAUSE.length()).strip()));
        }
        return status;
    }

    /** A folder of this name, with nothing left in it. */
    Path fresh(String name) throws IOException {
        Disk.delete(scratch.resolve(name));
        return scratch.resolve(name);
    }

    /** What the last process printed. */
    Path output() {
        return scratch.resolve("last.out");
    }

    Path log() {
        return scratch.resolve("last.log");
    }
}
