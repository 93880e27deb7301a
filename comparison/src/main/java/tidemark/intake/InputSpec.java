package tidemark.intake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.InputFiles;
import tidemark.intake.formats.Format;
import tidemark.job.Job;

/**
 * Where one stream is, and how it is read.
 *
 * @param prefix stands before each file's name in a run, to tell the inputs apart
 * @param batching what the job asks for, if anything
 */
public record InputSpec(
        String stream,
        String prefix,
        Address address,
        Format format,
        @Nullable Batching batching) {
    /** The only input of a job. */
    public InputSpec(Job job, Address address, Format format) {
        this(job.streams().get(0), "", address, format, null);
    }

    public InputSpec at(Address other) {
        return new InputSpec(stream, prefix, other, format, batching);
    }

    public boolean isTopic() {
        return address.onDisk().isEmpty();
    }

    public String name(Path file) {
        return prefix + InputFiles.name(address.onDisk().orElseThrow(), file);
    }

    /** Those that are there now, by name and in order. A topic has none. */
    public Map<String, Path> files() throws IOException {
        Map<String, Path> files = new LinkedHashMap<>();
        if (address instanceof Address.OnDisk disk) {
            InputFiles.list(disk.path()).forEach(file -> files.put(name(file), file));
        }
        return files;
    }

    public List<String> skipped() throws IOException {
        return address instanceof Address.OnDisk disk
                ? InputFiles.skipped(disk.path()).stream().map(prefix::concat).toList()
                : List.of();
    }
}
