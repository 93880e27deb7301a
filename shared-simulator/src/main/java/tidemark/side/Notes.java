package tidemark.side;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import tidemark.history.Description;
import tidemark.history.NotTried;
import tidemark.history.SideNotes;
import tidemark.io.Disk;
import tidemark.io.Json;

/** Where a side and its tasks leave their {@link SideNotes}. Like the {@link Journal}, it is small files, and a note counts once. */
public record Notes(URI folder) implements Serializable {
    public void add(NotTried note) {
        add(note, NotTried.class);
    }

    public void add(SideNotes.Watermark note) {
        add(note, SideNotes.Watermark.class);
    }

    public void add(Description.Source note) {
        add(note, Description.Source.class);
    }

    public List<Description.Source> sources() throws IOException {
        return read(Description.Source.class);
    }

    SideNotes read(Map<Journal.Figure, Long> totals) throws IOException {
        List<NotTried> notTried = read(NotTried.class);
        notTried.sort(Comparator.comparing(NotTried::kind));
        return new SideNotes(
                read(SideNotes.Watermark.class),
                totals.get(Journal.Figure.BEHIND_WATERMARK),
                totals.getOrDefault(Journal.Figure.RETRACTIONS, 0L),
                notTried);
    }

    private <T> void add(T note, Class<T> kind) {
        try {
            if (!read(kind).contains(note)) {
                Json.write(of(kind).resolve(UUID.randomUUID() + ".json"), note);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private <T> List<T> read(Class<T> kind) throws IOException {
        Set<T> notes = new TreeSet<>(Comparator.comparing(String::valueOf));
        for (Path file : Disk.visible(of(kind))) {
            notes.add(Json.read(file, kind));
        }
        return new ArrayList<>(notes);
    }

    private Path of(Class<?> kind) {
        return Path.of(folder).resolve(kind.getSimpleName());
    }
}
