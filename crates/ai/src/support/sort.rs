//! Sorting that is quick to compile.

/// A stable insertion sort, for lists of moves. The standard library's takes up to a second to compile for each use.
pub(crate) fn insertion_sort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for end in 1..items.len() {
        let last = key(&items[end]);
        if key(&items[end - 1]) > last {
            let place = items[..end - 1].partition_point(|item| key(item) <= last);
            items[place..=end].rotate_right(1);
        }
    }
}

/// The middle one of some numbers, or the greater of the two.
pub(crate) fn median(mut numbers: Vec<u64>) -> u64 {
    let middle = numbers.len() / 2;
    *numbers.select_nth_unstable(middle).1
}
