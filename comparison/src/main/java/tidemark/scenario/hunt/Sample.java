package tidemark.scenario.hunt;

import java.io.IOException;
import java.util.List;
import tidemark.definition.FolderInput;
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Raw;
import tidemark.recording.EvenShare;

/** The records that a hunt starts from. */
final class Sample {
    private Sample() {}

    /** In order: all of them, or fewer than so many, spread over the whole. */
    static List<String> of(FolderInput input, int most) throws IOException {
        EvenShare<String> kept = new EvenShare<>(most - 1);
        for (Raw file : input.address().contents()) {
            try (Cursor<Entry> entries = input.open(file).entries()) {
                for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                    if (entry instanceof Entry.Accepted good) {
                        kept.offer(good.record());
                    }
                }
            }
        }
        if (kept.items().isEmpty()) {
            throw new Refusal(input.address() + " holds no readable record, so a hunt has no values to start from.");
        }
        return kept.items();
    }
}
