package tidemark.intake;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.files.Disk;
import tidemark.files.Fingerprint;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.text.Causes;
import tidemark.text.Percent;
import tidemark.text.Refusal;

/** Reads users' files into the batches of a recording. */
public final class Intake implements Closeable {
    private final Recorder recorder;
    private final Format format;
    private final boolean idleBetweenBatches;
    private final Map<String, Fingerprint> fingerprints = new LinkedHashMap<>();

    /** The file that a batch ended in, and its next entry. */
    private @Nullable OpenFile open;

    private record OpenFile(Path path, Cursor<Entry> entries, Entry next) {}

    interface Reading<T> {
        T get() throws IOException;
    }

    public Intake(Recorder recorder, Format format, boolean idleBetweenBatches) {
        this.recorder = recorder;
        this.format = format;
        this.idleBetweenBatches = idleBetweenBatches;
    }

    /** Of each file read so far, as it was when read. */
    public Map<String, Fingerprint> fingerprints() {
        return Collections.unmodifiableMap(fingerprints);
    }

    public void take(List<Path> files, Batching batching) throws IOException {
        if (batching instanceof Batching.ByFiles each) {
            for (int first = 0; first < files.size(); first += each.files()) {
                takeBatch(files.subList(first, (int) Math.min(files.size(), (long) first + each.files())));
            }
        } else if (batching instanceof Batching.ByLines each) {
            Deque<Path> waiting = new ArrayDeque<>(files);
            while (!waiting.isEmpty()) {
                takeBatch(waiting, each.lines(), Long.MAX_VALUE);
            }
        } else if (batching instanceof Batching.AsScheduled given) {
            Map<String, Path> byName = files.stream().collect(Collectors.toMap(Disk::name, file -> file));
            for (String name : given.schedule().files()) {
                if (!byName.containsKey(name)) {
                    throw new Refusal("The schedule names " + name + ", which is not in the input.");
                }
            }
            follow(given.schedule(), byName);
        }
    }

    public void takeBatch(List<Path> files) throws IOException {
        takeBatch(new ArrayDeque<>(files), Long.MAX_VALUE, Long.MAX_VALUE);
    }

    private void follow(Schedule schedule, Map<String, Path> files) throws IOException {
        for (Schedule.Entry entry : schedule.entries()) {
            if (entry.step().idle()) {
                recorder.idle();
                continue;
            }
            Deque<Path> waiting =
                    entry.files().stream().map(files::get).collect(Collectors.toCollection(ArrayDeque::new));
            takeBatch(waiting, Long.MAX_VALUE, Objects.requireNonNullElse(entry.throughLine(), Long.MAX_VALUE));
        }
        if (open != null) {
            throw new Refusal("The schedule ends in the middle of " + Disk.name(open.path())
                    + ". Add a step for the rest of it.");
        }
    }

    /** Takes files off the queue until the batch is full. A file that is cut stays at its head. */
    private void takeBatch(Deque<Path> waiting, long mostLines, long throughLine) throws IOException {
        if (idleBetweenBatches) {
            recorder.finish();
        }
        try (Recorder.Batch batch = recorder.batch()) {
            while (!waiting.isEmpty() && batch.lines() < mostLines) {
                if (!copy(waiting.element(), batch, mostLines, waiting.size() == 1 ? throughLine : Long.MAX_VALUE)) {
                    return;
                }
                waiting.remove();
            }
        }
    }

    /** Returns whether it reached the end of the file. */
    private boolean copy(Path file, Recorder.Batch batch, long mostLines, long throughLine) throws IOException {
        OpenFile resumed = open;
        if (resumed != null ? !resumed.path().equals(file) : fingerprints.containsKey(Disk.name(file))) {
            throw new Refusal(
                    resumed != null
                            ? "The schedule cuts " + Disk.name(resumed.path())
                                    + ", so its next batch must go on with that file."
                            : "The schedule takes " + Disk.name(file) + " twice.");
        }
        batch.from(Disk.name(file));
        if (resumed == null) {
            fingerprints.put(Disk.name(file), Fingerprint.of(file));
        }
        Cursor<Entry> entries = resumed != null ? resumed.entries() : reading(file, () -> format.open(file));
        long last = 0;
        for (Entry entry = resumed != null ? resumed.next() : next(file, entries);
                entry != null;
                entry = next(file, entries)) {
            if (batch.lines() == mostLines || entry.line() > throughLine) {
                open = new OpenFile(file, entries, entry);
                batch.cutAfter(last);
                return false;
            }
            last = entry.line();
            if (entry instanceof Entry.Accepted good) {
                batch.accept(last, good.record());
            } else if (entry instanceof Entry.Rejected bad) {
                batch.reject(last, bad.reason(), bad.text());
            }
        }
        open = null;
        entries.close();
        if (Files.size(file)
                != requireNonNull(fingerprints.get(Disk.name(file))).bytes()) {
            throw new Refusal(file + " changed while it was being read. Run on a copy, or when it is complete.");
        }
        return true;
    }

    private static @Nullable Entry next(Path file, Cursor<Entry> entries) {
        try {
            return entries.next();
        } catch (IOException | UncheckedIOException failure) {
            throw cannotRead(file, failure);
        }
    }

    /** A broken archive's own message names no file. */
    static <T> T reading(Path file, Reading<T> action) {
        try {
            return action.get();
        } catch (IOException | UncheckedIOException failure) {
            throw cannotRead(file, failure);
        }
    }

    private static Refusal cannotRead(Path file, Exception failure) {
        return new Refusal("Cannot read " + file + ": " + Causes.describe(failure), failure);
    }

    /** Refuses a recording that is too poor to say anything about the engines. */
    public static void requireUsable(Recording recording, Percent mostRejected, Path input) throws IOException {
        Schedule schedule = recording.schedule();
        long lines = schedule.records() + schedule.rejected();
        String evidence = recording
                .findRejection(origin -> true)
                .map(first -> " The first is " + first.origin() + ": " + first.reason() + ".")
                .orElse("");
        if (schedule.records() == 0) {
            throw new Refusal(
                    input + " holds no readable record" + (lines == 0 ? "." : ": every line was rejected.") + evidence);
        }
        if (mostRejected.isExceededBy(schedule.rejected(), lines)) {
            throw new Refusal(String.format(
                            Locale.ROOT,
                            "%,d of %,d lines were rejected, which is over --max-rejected %s.",
                            schedule.rejected(),
                            lines,
                            mostRejected)
                    + evidence);
        }
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.entries().close();
        }
    }
}
