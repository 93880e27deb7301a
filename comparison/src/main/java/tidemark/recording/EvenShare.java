package tidemark.recording;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Every n-th item, with n doubled whenever that would be too many. */
public final class EvenShare<T> {
    private final int most;
    private List<T> items = new ArrayList<>();
    private long stride = 1;
    private long offered;

    public EvenShare(int most) {
        this.most = most;
    }

    public void offer(T item) {
        if ((offered++ & (stride - 1)) == 0) {
            items.add(item);
            if (items.size() > most) {
                items = IntStream.iterate(0, at -> at < items.size(), at -> at + 2)
                        .mapToObj(items::get)
                        .collect(Collectors.toCollection(ArrayList::new));
                stride *= 2;
            }
        }
    }

    public List<T> items() {
        return items;
    }

    public long stride() {
        return stride;
    }
}
