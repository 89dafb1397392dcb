//! The slow twins, written from the definitions. They share no code with the fast routines.

/// A130747 as it defines itself: write 1,_,2,_,3,_,... and at step n put a(n) into the a(n)-th
/// hole that is still empty.
pub(crate) fn by_filling_holes(count: usize) -> Vec<u64> {
    let start = |i: usize| i.is_multiple_of(2).then_some(i as u64 / 2 + 1);
    let mut places: Vec<_> = (0..count).map(start).collect();
    for n in 0..count {
        let Some(term) = places[n] else { break };
        let mut holes = places.iter_mut().filter(|place| place.is_none());
        if let Some(hole) = holes.nth(term as usize - 1) {
            *hole = Some(term);
        }
    }
    places.into_iter().map_while(|place| place).collect()
}

/// The term and the pass of each place, by running the passes.
pub(crate) fn by_passes(count: usize) -> Vec<(u64, u64)> {
    let mut places = vec![None; count];
    let mut pass = 0;
    while places.contains(&None) {
        pass += 1;
        let empty = places.iter_mut().filter(|place| place.is_none());
        for (place, term) in empty.step_by(pass + 1).zip(1..) {
            *place = Some((term, pass as u64));
        }
    }
    places.into_iter().flatten().collect()
}

/// The pass of Flavius's sieve that removes each of the numbers up to `count`, or 0, by removing
/// them.
pub(crate) fn by_removing(count: usize) -> Vec<u64> {
    let mut passes = vec![0; count];
    let mut left: Vec<_> = (0..count).collect();
    let mut pass = 0;
    while pass < left.len() {
        pass += 1;
        left.iter().skip(pass).step_by(pass + 1).for_each(|&place| passes[place] = pass as u64);
        left.retain(|&place| passes[place] == 0);
    }
    passes
}

/// f(k): k rounded up to a multiple of k-1, then of k-2, ..., then of 1.
#[cfg(test)]
pub(crate) fn by_rounding(k: u64) -> u128 {
    by_rounding_with(0, k)
}

/// g_c(k): for d = k-1 down to 1, k is rounded up to a multiple of d, and gains c times d.
pub(crate) fn by_rounding_with(c: u8, k: u64) -> u128 {
    let divisors = (1..u128::from(k)).rev();
    divisors.fold(k.into(), |number: u128, d| number.next_multiple_of(d) + u128::from(c) * d)
}

/// The board after a hole is sown, or `None` unless the hole holds as many stones as its number.
/// The stones go one each into the holes before it, and the last into the store.
pub(crate) fn after_sowing(holes: &[u32], hole: u32) -> Option<Vec<u32>> {
    let before = hole as usize - 1;
    if holes.get(before) != Some(&hole) {
        return None;
    }
    let mut after = holes.to_vec();
    after[before] = 0;
    after[..before].iter_mut().for_each(|stones| *stones += 1);
    while after.len() > 1 && after.ends_with(&[0]) {
        after.pop();
    }
    Some(after)
}
