package tidemark.intake;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import tidemark.files.Fingerprint;
import tidemark.recording.Recorder;
import tidemark.recording.Schedule;
import tidemark.text.Percent;
import tidemark.text.Refusal;

/** Reads users' files into the batches of a recording. */
public final class Intake implements Closeable {
    /** Below this, a file is too small to be worth cutting. It is also the unit of the default cut. */
    private static final long SMALLEST_CUT = 1_000;

    private final Recorder recorder;
    private final Path input;
    private final Format format;
    private final Percent mostRejected;
    private final boolean idleBetweenBatches;
    private final Map<String, Fingerprint> fingerprints = new LinkedHashMap<>();
    private final Map<String, FileNotes> notes = new LinkedHashMap<>();

    /** The files that are begun and not finished. */
    private final Map<String, InputFile> open = new LinkedHashMap<>();

    /** The turn of each file's first record, so that a merge need not open it before. */
    private final Map<String, Long> firstTurns = new HashMap<>();

    private record Waiting(long turn, int rank, Path file) {}

    public Intake(Recorder recorder, Path input, Format format, Percent mostRejected, boolean idleBetweenBatches) {
        this.recorder = recorder;
        this.input = input;
        this.format = format;
        this.mostRejected = mostRejected;
        this.idleBetweenBatches = idleBetweenBatches;
    }

    /** Of each file read so far, as it was when read. */
    public Map<String, Fingerprint> fingerprints() {
        return fingerprints;
    }

    public Map<String, FileNotes> notes() {
        return notes;
    }

    /** The course's number of files. One large file would be a single batch, in which nothing can be late, so it is cut. */
    public Batching standard(List<Path> files) throws IOException {
        long lines = 0;
        if (files.size() == 1) {
            try (InputFile file = new InputFile(files.get(0), "", format, mostRejected)) {
                lines = file.count();
            }
        }
        return lines > SMALLEST_CUT
                ? new Batching.ByLines(cut(lines))
                : new Batching.ByFiles(recorder.draft().job().input().filesPerBatch());
    }

    /** At most 30 batches, of whole thousands of lines. */
    private static long cut(long lines) {
        return ((lines - 1) / (30 * SMALLEST_CUT) + 1) * SMALLEST_CUT;
    }

    /**
     * Takes the files in name order. Only their records can show that this is not the order of writing, so if they do,
     * and merging is allowed, the batches are made again.
     */
    public void take(List<Path> files, Batching batching, boolean mayMerge) throws IOException {
        Schedule before = recorder.schedule();
        Deque<Path> waiting = new ArrayDeque<>(files);
        if (batching instanceof Batching.AsScheduled given) {
            follow(given.schedule(), files);
            return;
        }
        while (!waiting.isEmpty()) {
            takeBatch(
                    waiting,
                    batching instanceof Batching.ByFiles each ? each.files() : Integer.MAX_VALUE,
                    batching instanceof Batching.ByLines each ? each.lines() : Long.MAX_VALUE,
                    Long.MAX_VALUE);
        }
        if (mayMerge && Span.overlap(notes, file -> true).isPresent()) {
            Schedule after = recorder.schedule();
            long lines = after.records() + after.rejected() - before.records() - before.rejected();
            long even = (lines - 1) / (after.batches() - before.batches()) + 1;
            recorder.discardFrom(before.entries().size());
            notes.clear();
            Queue<Waiting> queue = queue(files);
            while (!queue.isEmpty()) {
                takeMerged(
                        queue,
                        batching instanceof Batching.ByLines each ? each.lines() : Math.min(even, cut(lines)),
                        Map.of());
            }
        }
    }

    public void takeBatch(List<Path> files) throws IOException {
        takeBatch(new ArrayDeque<>(files), Integer.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    private void follow(Schedule schedule, List<Path> files) throws IOException {
        Map<String, Path> byName = files.stream().collect(Collectors.toMap(this::name, file -> file));
        for (String name : schedule.files()) {
            if (!byName.containsKey(name)) {
                throw new Refusal("The schedule names " + name + ", which is not in the input.");
            }
        }
        for (Schedule.Entry entry : schedule.entries()) {
            List<Path> named = entry.files().stream().map(byName::get).toList();
            if (entry.step().idle()) {
                recorder.idle();
            } else if (entry.mergedThrough() != null) {
                takeMerged(
                        queue(files.stream().filter(Set.copyOf(named)::contains).toList()),
                        Long.MAX_VALUE,
                        entry.mergedThrough());
            } else {
                takeBatch(
                        new ArrayDeque<>(named),
                        Integer.MAX_VALUE,
                        Long.MAX_VALUE,
                        Objects.requireNonNullElse(entry.throughLine(), Long.MAX_VALUE));
            }
        }
        if (!open.isEmpty()) {
            throw new Refusal("The schedule ends in the middle of "
                    + open.keySet().iterator().next() + ". Add a step for the rest of it.");
        }
    }

    /** Takes files off the queue until the batch is full. A file that is cut stays at its head. */
    private void takeBatch(Deque<Path> waiting, int mostFiles, long mostLines, long throughLine) throws IOException {
        try (Recorder.Batch batch = batch(false)) {
            for (int taken = 0; taken < mostFiles && !waiting.isEmpty() && batch.lines() < mostLines; taken++) {
                if (!open.isEmpty() && !open.containsKey(name(waiting.element()))) {
                    throw new Refusal("The schedule cuts "
                            + open.keySet().iterator().next() + ", so its next batch must go on with that file.");
                }
                InputFile file = open(waiting.element());
                batch.from(file.name);
                for (Entry entry = file.peek(); entry != null; entry = file.peek()) {
                    if (batch.lines() == mostLines || (waiting.size() == 1 && entry.line() > throughLine)) {
                        batch.cut();
                        return;
                    }
                    copy(file, entry, batch);
                }
                finish(file);
                waiting.remove();
            }
        }
    }

    private Queue<Waiting> queue(List<Path> files) throws IOException {
        Queue<Waiting> queue =
                new PriorityQueue<>(Comparator.comparingLong(Waiting::turn).thenComparingInt(Waiting::rank));
        for (Path file : files) {
            Long first = open.containsKey(name(file)) ? null : firstTurns.get(name(file));
            queue.add(new Waiting(first == null ? open(file).turn() : first, queue.size(), file));
        }
        return queue;
    }

    /** Takes the earliest of the files' next records, again and again. Each file's own order stays. */
    private void takeMerged(Queue<Waiting> queue, long mostLines, Map<String, Long> throughLines) throws IOException {
        Map<Path, InputFile> files = new HashMap<>();
        try (Recorder.Batch batch = batch(true)) {
            while (!queue.isEmpty() && batch.lines() < mostLines) {
                Waiting next = queue.remove();
                InputFile file = files.containsKey(next.file()) ? files.get(next.file()) : open(next.file());
                files.put(next.file(), file);
                Entry entry = file.peek();
                if (entry != null && entry.line() > throughLines.getOrDefault(file.name, Long.MAX_VALUE)) {
                    continue;
                }
                batch.from(file.name);
                if (entry != null) {
                    copy(file, entry, batch);
                }
                if (file.peek() == null) {
                    finish(file);
                } else {
                    queue.add(new Waiting(file.turn(), next.rank(), next.file()));
                }
            }
        }
    }

    private Recorder.Batch batch(boolean merged) throws IOException {
        if (idleBetweenBatches) {
            recorder.finish();
        }
        return recorder.batch(merged);
    }

    private InputFile open(Path path) throws IOException {
        String name = name(path);
        if (notes.containsKey(name)) {
            throw new Refusal("The schedule takes " + name + " twice.");
        }
        InputFile file = open.get(name);
        if (file == null) {
            fingerprints.put(name, Fingerprint.of(path));
            file = new InputFile(path, name, format, mostRejected);
            open.put(name, file);
            firstTurns.put(name, file.turn());
        }
        return file;
    }

    private static void copy(InputFile file, Entry entry, Recorder.Batch batch) throws IOException {
        if (entry instanceof Entry.Accepted good) {
            batch.accept(entry.line(), good.record());
        } else if (entry instanceof Entry.Rejected bad) {
            batch.reject(entry.line(), bad.reason(), bad.text());
        }
        file.advance();
    }

    private void finish(InputFile file) throws IOException {
        if (Files.size(file.path) != requireNonNull(fingerprints.get(file.name)).bytes()) {
            throw new Refusal(file.path + " changed while it was being read. Run on a copy, or when it is complete.");
        }
        file.requireReadable();
        open.remove(file.name);
        notes.put(file.name, file.notes(recorder.draft().job().input().timed()));
    }

    private String name(Path file) {
        return InputFiles.name(input, file);
    }

    /** Ends the recording, and refuses one with no record. */
    public void finishRecording() throws IOException {
        recorder.finish();
        if (recorder.schedule().records() == 0) {
            boolean filtered =
                    notes.values().stream().anyMatch(file -> file.counts().containsKey("leftOut"));
            throw new TooManyRejected(input + " holds no readable record" + (filtered ? " that --only keeps." : "."));
        }
    }

    @Override
    public void close() throws IOException {
        for (InputFile file : open.values()) {
            file.close();
        }
    }
}
