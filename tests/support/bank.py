"""A small bank with a question of each kind, and text that must stay text."""

BANK = r"""# Sums & <i>things</i>

## pick
objectives: O1

Is a < b when <script>window.hacked = 1</script> $\sqrt{a} \le \text{</script><b>}$?
It costs $5 or $10.

- [x] Yes, `a < b` & more
  > Because $a^2$ is </script> small.
- [ ] No <img src=x onerror="window.hacked = 1">
  > Look again.

## tick
objectives: O1, O2
kind: select-all

![Two dots on a rising line](figure)

Which are even?

```python
x = [1, 2]
## not a heading
```

- [x] two
  > One pair.
  holds: is_even(2)
- [ ] three
  > One is left over.
  holds: is_even(3)
- [x] four
  > Two pairs.
  holds: is_even(4)
- [x] six
  > Three pairs.
  holds: is_even(6)

```python figure
fig.subplots().plot([1, 2], "o-")
```

```python witness
is_even = lambda n: n % 2 == 0
```

## halve
objectives: O2
kind: number
tolerance: 0.01

What is half of {{ n }}?

- [x] {{ n / 2 }}
  > Share {{ n }} between two.
- [ ] {{ n * 2 }}
  > That is double.

```python numbers
n = 2 * rng.integers(1, 50) + 1
```

```python witness
answer = np.mean([0, n])
```
"""


def write_bank(root, text=BANK):
    (root / "assignments/self-checks").mkdir(parents=True, exist_ok=True)
    (root / "solutions").mkdir(exist_ok=True)
    (root / "assignments/objectives.toml").write_text('O1 = "Compare"\nO2 = "Divide"')
    (root / "assignments/self-checks/sums.md").write_bytes(text.encode())
    return root
