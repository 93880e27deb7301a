package tidemark.program;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.history.Description;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.job.StreamInput;

/** Tells which input is the source that a program names. It notes each, and refuses one that no input supplies. */
public final class SourceNames {
    private final Job job;
    private final Consumer<Description.Source> asked;
    private final Consumer<NotTried> notTried;
    private final Set<String> streamsAsked = new LinkedHashSet<>();
    private @Nullable String takenForTheOnlyOne;

    public SourceNames(Job job, Consumer<Description.Source> asked, Consumer<NotTried> notTried) {
        this.notTried = notTried;
        this.job = job;
        this.asked = asked;
    }

    /** The last part of a path that is no pattern, without its ending. */
    public static String ofPath(String path) {
        return Stream.of(path.replaceFirst("\\?.*", "").split("[/\\\\]", -1))
                .filter(part -> !part.isEmpty() && !part.matches(".*[*{=].*"))
                .reduce((earlier, later) -> later)
                .orElse("files")
                .replaceFirst("(?<=.)\\..*", "");
    }

    /** The parts of a path that choose among its files. The input is read whole. */
    public static Stream<NotTried> filtersIn(String path) {
        return Stream.of(path.replaceFirst("\\?.*", "").split("[/\\\\]", -1))
                .filter(part -> part.matches("(?!\\*+(\\.\\w+)?$)[^@]*[*{=][^@]*"))
                .map(part -> new NotTried(NotTried.Kind.SETTING, part));
    }

    /** As an input may be called. */
    public static String plain(String name) {
        return name.replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_");
    }

    /** The input, stream or table, that has one of a source's names. */
    public Optional<String> find(List<String> names) {
        List<String> inputs = Lists.join(job.streams(), List.copyOf(job.tables().keySet()));
        return names.stream()
                .flatMap(name -> inputs.stream().filter(input -> goesBy(input, name)))
                .findFirst();
    }

    private boolean goesBy(String input, String name) {
        return Stream.concat(Stream.of(input), job.surroundings().aliases().getOrDefault(input, List.of()).stream())
                .anyMatch(own -> plain(own).equalsIgnoreCase(plain(name)));
    }

    /** One stream and one source match whatever they are called. In a survey, any stream stands for a missing one. */
    public StreamInput stream(List<String> names) {
        return stream(names, 0);
    }

    /** The same, for a source that says how many files it takes at a time. */
    public StreamInput stream(List<String> names, int filesPerBatch) {
        String input = find(names).orElse(null);
        String name = input != null ? input : names.get(0);
        boolean isTheOnlyOne = input == null
                && job.streams().size() == 1
                && !job.surroundings().survey();
        asked.accept(
                new Description.Source(isTheOnlyOne ? job.streams().get(0) : plain(name), true, "", filesPerBatch));
        streamsAsked.add(name);
        if (job.surroundings().survey()) {
            return input != null && job.streams().contains(input)
                    ? job.input(input)
                    : job.inputs().get(0);
        }
        if (input != null && !job.streams().contains(input)) {
            throw new Refusal("it reads " + input
                    + " as a stream, and that input is a static table. Add 'stream: true' under it in job.yaml");
        }
        if (input == null && takenForTheOnlyOne == null) {
            takenForTheOnlyOne = name;
        }
        if (takenForTheOnlyOne != null && (job.streams().size() > 1 || streamsAsked.size() > 1)) {
            throw missing(input == null ? name : takenForTheOnlyOne, ", stream: true");
        }
        if (input == null) {
            notTried.accept(
                    new NotTried(NotTried.Kind.SOURCE_NAME, job.streams().get(0), name));
        }
        return input != null ? job.input(input) : job.inputs().get(0);
    }

    /** Whether the job is built only to learn which sources it asks for. */
    public boolean isSurvey() {
        return job.surroundings().survey();
    }

    /** Whether the program has asked for a stream already. */
    public boolean hasStream() {
        return !streamsAsked.isEmpty();
    }

    /** For a static read of a file that is no input, and that the program's folder has or lacks. */
    public void noteTable(String name, String path) {
        asked.accept(new Description.Source(plain(name), false, path, 0));
    }

    public Refusal missingTable(String name) {
        noteTable(name, "");
        return missing(name, "");
    }

    private Refusal missing(String name, String options) {
        return new Refusal("it reads " + name + ", which no input supplies, and nothing that it names is ever opened."
                + " The inputs are: "
                + String.join(
                        ", ", Lists.join(job.streams(), List.copyOf(job.tables().keySet())))
                + ". Give --input " + plain(name) + "=PATH or, in job.yaml, add under inputs: " + plain(name)
                + ": {path: PATH"
                + options + "}");
    }
}
