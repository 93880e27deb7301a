package tidemark.runfolder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tidemark.history.Step;
import tidemark.io.Disk;

/**
 * One file for each step, empty for an idle one: {@code 000003-batch.log}, {@code 000004-idle.log}.
 *
 * <p>A step is first written under a name that both engines skip. They see it once it is released.
 */
public record StepFolder(Path path, String extension) {
    private static final String STAGED = "_";
    private static final Instant FIRST_MODIFIED = Instant.parse("2024-01-01T00:00:00Z");

    /** A step's file as it is written. A {@code Writer} would copy each record three times. */
    public record Records(OutputStream bytes) implements Closeable {
        public void add(String record) throws IOException {
            bytes.write(record.getBytes(UTF_8));
            bytes.write('\n');
        }

        @Override
        public void close() throws IOException {
            bytes.close();
        }
    }

    public Records stage(Step step) throws IOException {
        Files.createDirectories(path);
        return new Records(new BufferedOutputStream(Files.newOutputStream(staged(step)), 1 << 16));
    }

    /** Shows steps to the engines. Spark orders files by modification time alone, so each gets a later one. */
    public void release(List<Step> steps) throws IOException {
        Files.createDirectories(path);
        for (Step step : steps) {
            Path file = file(step);
            Files.setLastModifiedTime(file, FileTime.from(FIRST_MODIFIED.plusSeconds(step.number())));
            Files.move(file, path.resolve(name(step)), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    public List<Step> released() throws IOException {
        List<Step> steps = new ArrayList<>();
        int batches = 0;
        for (Path file : Disk.visible(path)) {
            steps.add(new Step(steps.size(), Disk.name(file).contains("idle") ? null : batches++));
        }
        return steps;
    }

    /** The file of the step with this number, once it is released. */
    public Optional<Path> released(int number) {
        return Stream.of(new Step(number, 0), new Step(number, null))
                .map(step -> path.resolve(name(step)))
                .filter(Files::exists)
                .findFirst();
    }

    /** The step's file, released or not. */
    public Path file(Step step) {
        Path released = path.resolve(name(step));
        return Files.exists(released) ? released : staged(step);
    }

    /** Whether a file of this name is one of the first so many steps. */
    public static boolean isAmongFirst(int steps, String name) {
        int dash = name.indexOf('-');
        return dash > 0 && Character.isDigit(name.charAt(0)) && Integer.parseInt(name, 0, dash, 10) < steps;
    }

    private Path staged(Step step) {
        return path.resolve(STAGED + name(step));
    }

    private String name(Step step) {
        return String.format(Locale.ROOT, "%06d-%s%s", step.number(), step.idle() ? "idle" : "batch", extension);
    }
}
