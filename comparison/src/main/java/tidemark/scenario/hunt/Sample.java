package tidemark.scenario.hunt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tidemark.definition.FolderInput;
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Raw;

/** The records that a hunt starts from. */
final class Sample {
    private Sample() {}

    /** In order: all of them, or fewer than so many, spread over the whole. */
    static List<String> of(FolderInput input, int most) throws IOException {
        List<String> kept = new ArrayList<>();
        long seen = 0;
        long every = 1;
        for (Raw file : input.address().contents()) {
            try (Cursor<Entry> entries = input.open(file).entries()) {
                for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                    if (entry instanceof Entry.Accepted good && seen++ % every == 0) {
                        kept.add(good.record());
                    }
                    if (kept.size() == most) {
                        kept = IntStream.range(0, most / 2)
                                .map(at -> 2 * at)
                                .mapToObj(kept::get)
                                .collect(Collectors.toCollection(ArrayList::new));
                        every *= 2;
                    }
                }
            }
        }
        if (kept.isEmpty()) {
            throw new Refusal(input.address() + " holds no readable record, so a hunt has no values to start from.");
        }
        return kept;
    }
}
