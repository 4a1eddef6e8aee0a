//! Affine maps, constraints and value bounds, checked against plain evaluation.

use fastrand::Rng;
use mlirs::dialects::affine::AffineMinOp;
use mlirs::interfaces::affine::{Expr, Map, System, constant, dim, symbol};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::{AffineExpr, Module, ReadModule};

/// An expression of `d0`, `d1` and `s0`, where `s0` is positive.
fn expression(rng: &mut Rng, depth: u32) -> AffineExpr {
    if depth == 0 {
        return [dim(0), dim(1), symbol(0), constant(rng.i64(-6..7))][rng.usize(..4)];
    }
    let left = expression(rng, depth - 1);
    let divisor = if rng.u8(..4) == 0 { symbol(0) } else { constant(rng.i64(1..7)) };
    match rng.u8(..7) {
        0 => left.floor_div(divisor),
        1 => left.ceil_div(divisor),
        2 => left.modulo(divisor),
        3 => left * divisor,
        4 => left - expression(rng, depth - 1),
        _ => left + expression(rng, depth - 1),
    }
}

fn points() -> impl Iterator<Item = [i64; 3]> {
    (-3..4).flat_map(|a| (-3..4).flat_map(move |b| (1..4).map(move |s| [a, b, s])))
}

fn value(expr: AffineExpr, [a, b, s]: [i64; 3]) -> i64 {
    expr.evaluate(&[Some(a), Some(b)], &[Some(s)]).unwrap()
}

#[test]
fn simplifying_keeps_the_value() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let expr = expression(&mut rng, 4);
        let map = Map::new(2, 1, [expr, expr.simplify(2, 1)]);
        for point in points().step_by(5) {
            assert_eq!(value(expr, point), value(map.results[1], point), "{} at {point:?}", map.to_attribute());
        }
    }
}

#[test]
fn a_system_never_loses_a_solution() {
    let mut rng = Rng::with_seed(2);
    let mut empty = 0;
    for _ in 0..500 {
        let mut system = System::default();
        for (variable, least) in [(system.new_variable(), -3), (system.new_variable(), -3), (symbol(0), 1)] {
            system.at_most(constant(least), variable);
            system.at_most(variable, constant(3));
        }
        let [zero, positive, target] = [3, 2, 2].map(|depth| expression(&mut rng, depth));
        system.equal(zero, constant(0));
        system.less(constant(0), positive);
        let is_empty = system.is_empty();
        empty += usize::from(is_empty);
        let (least, greatest) = system.range(target);
        for point in points().filter(|&point| value(zero, point) == 0 && value(positive, point) > 0) {
            let range = least.unwrap_or(i64::MIN)..=greatest.unwrap_or(i64::MAX);
            let map = Map::new(2, 1, [zero, positive, target]).to_attribute();
            assert!(!is_empty && range.contains(&value(target, point)), "{map} at {point:?}");
        }
    }
    assert!(empty > 50, "only {empty} systems were found empty");
}

#[test]
fn a_permutation_composed_with_its_inverse_is_the_identity() {
    let map = Map::permutation(&[2, 0, 3, 1]);
    assert!(map.inverse_permutation().unwrap().compose(&map).is_identity());
    assert_eq!(Map::projection(4, [3, 1]).compress_unused_dims(), Map::permutation(&[1, 0]));
    assert_eq!(Map::projection(3, [0, 2]).inverse_permutation(), None);
}

#[test]
fn the_size_of_a_tile_is_bounded() {
    let text = "func.func @f() {
      affine.for %i = 0 to 20 step 8 {
        %size = affine.min affine_map<(d0) -> (8, 20 - d0)>(%i)
      }
      return
    }";
    let cx = crate::random::context();
    let module = Module::parse(&cx, text).unwrap();
    let size = module.walk().of::<AffineMinOp>().next().unwrap();
    let mut bounds = ValueBounds::new(&module);
    let [counter, size] = [size.operand(0), size.result(0)].map(|value| bounds.index(value));
    assert_eq!(bounds.range(counter), (Some(0), Some(16)));
    assert_eq!(bounds.range(size).1, Some(8));
    assert!(bounds.proves_at_most(counter + size, constant(20)));
    assert!(!bounds.proves_less(counter + size, constant(20)));
}
