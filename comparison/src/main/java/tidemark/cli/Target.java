package tidemark.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.cli.create.ProgramsYaml;
import tidemark.cli.options.InputOption;
import tidemark.collections.Lists;
import tidemark.definition.Choices;
import tidemark.definition.FolderInput;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.history.Description;
import tidemark.installation.Installation;
import tidemark.intake.Address;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.kafka.Access;
import tidemark.io.Disk;
import tidemark.job.Source;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.runfolder.Layout;
import tidemark.sides.Sides;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.RunFolder;

/** What {@code compare} was given: a TP, a job folder, or the programs that stand for one. It is read afresh for each comparison. */
final class Target {
    private final List<Path> given;
    private final Exercise exercise;
    private final List<String> inputs;
    private final @Nullable Path expect;

    /** Its inputs, as it was last read; null if it could not be. */
    private @Nullable List<Address> read;

    private boolean tried;

    /** They stay known while a mistake keeps the job from being read. */
    private List<Path> sideFiles = List.of();

    Target(Exercise tp, List<String> inputs, @Nullable Path expect) {
        this(List.of(Installation.current().jobs().resolve(tp.names().get(0))), tp, inputs, expect);
    }

    Target(List<Path> given, Exercise exercise, List<String> inputs, @Nullable Path expect) {
        this.given = given;
        this.exercise = exercise;
        this.inputs = inputs;
        this.expect = expect;
    }

    private boolean isFolder() {
        return given.size() == 1 && Files.isDirectory(given.get(0));
    }

    String name() {
        return isFolder() ? Disk.name(given.get(0).toAbsolutePath().normalize()) : JobFolder.sideName(given.get(0));
    }

    /** Whether it is a job whose files or inputs could not be read. */
    boolean failedToRead() {
        return tried && read == null && (!isFolder() || JobFolder.exists(given.get(0)));
    }

    boolean isTp() {
        return !exercise.names().isEmpty();
    }

    /** A TP's stream, if the user gave one. Any other job holds its own inputs. */
    @Nullable
    Address input(Access kafka) {
        if (isTp() && inputs.size() > 1) {
            throw new Refusal("--input is given twice. Put the files in one folder.");
        }
        return isTp() && !inputs.isEmpty() ? Address.parse(inputs.get(0), kafka) : null;
    }

    ComparedJob job(
            Reading reading, Access kafka, Map<String, String> settings, Layout run, boolean resume, Sides sides)
            throws IOException {
        read = null;
        tried = true;
        ComparedJob job = isTp()
                ? ComparedJob.of(exercise)
                : ComparedJob.of(
                                isFolder()
                                        ? ofFolder(reading, kafka, run, resume)
                                        : ofPrograms(reading, kafka, run, resume, sides))
                        .with(settings);
        read = Lists.join(
                Stream.ofNullable(input(kafka)).toList(),
                job.folder().inputs().stream().map(FolderInput::address).toList());
        sideFiles = job.job().sources().values().stream().flatMap(Source::files).toList();
        for (Address input : read) {
            RunFolder.requireOther(run.root(), input);
        }
        return job.expecting(expect);
    }

    /** A resumed run goes on with the inputs that it was given, unless it is given others. */
    private JobFolder ofFolder(Reading reading, Access kafka, Layout run, boolean resume) throws IOException {
        Manifest.Brought earlier = resume ? Manifest.broughtTo(run) : null;
        Map<String, Address> paths =
                inputs.isEmpty() && earlier != null ? earlier.inputs(kafka) : InputOption.paths(inputs, kafka);
        return JobFolder.read(given.get(0), new Choices(paths, reading, Map.of(), kafka));
    }

    /** Of several inputs, only the programs can tell which are streams. */
    private JobFolder ofPrograms(Reading reading, Access kafka, Layout run, boolean resume, Sides sides)
            throws IOException {
        Choices choices = new Choices(Map.of(), reading, Map.of(), kafka);
        if (inputs.isEmpty() && resume && JobFolder.exists(run.root())) {
            JobFolder earlier = JobFolder.read(run.root(), choices);
            Function<Stream<Path>, Set<Path>> absolute = files ->
                    files.map(file -> file.toAbsolutePath().normalize()).collect(Collectors.toSet());
            if (!absolute.apply(given.stream())
                    .equals(absolute.apply(
                            earlier.job().sources().values().stream().map(side -> Path.of(side.file()))))) {
                throw new Refusal(
                        "Cannot resume: the run had other programs. Nothing was changed. To start afresh, run without --resume.");
            }
            return earlier;
        }
        if (inputs.isEmpty()) {
            throw new Refusal("Programs need records to run on. Give a file, a folder or a topic with --input.");
        }
        ProgramsYaml yaml = new ProgramsYaml(run.root(), given, InputOption.named(inputs, kafka));
        List<Description> surveyed = List.of();
        for (Address input : yaml.inputs().values()) {
            RunFolder.requireOther(run.root(), input);
        }
        if (inputs.size() > 1) {
            try (RunFolder folder = RunFolder.claim(run.root())) {
                surveyed = yaml.survey(kafka, sides, folder);
            }
        }
        return JobFolder.of(run.root(), yaml.text(surveyed), choices);
    }

    /** The files on which the verdict depends. Until the inputs are known, any file of data may be one. */
    List<Path> watched(Layout run) throws IOException {
        List<Path> files = new ArrayList<>(Lists.join(isFolder() ? JobFolder.code(given.get(0)) : given, sideFiles));
        Collection<Address> known = read != null
                ? read
                : (isFolder() ? InputOption.paths(inputs, Access.USUAL) : InputOption.named(inputs, Access.USUAL))
                        .values();
        for (Path input : Lists.join(
                read == null ? Disk.visible(given.get(0)) : List.of(),
                known.stream().flatMap(each -> each.onDisk().stream()).toList())) {
            files.addAll(InputFiles.list(input));
        }
        if (read == null) {
            // Our own output may be going to a file here.
            files.removeIf(file -> Disk.name(file).matches("(?i).*\\.(log|txt|out)")
                    || file.toAbsolutePath()
                            .normalize()
                            .startsWith(run.root().toAbsolutePath().normalize()));
        }
        return Lists.join(files, expect == null ? List.of() : InputFiles.written(expect));
    }
}
