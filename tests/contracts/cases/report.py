from support.contract import Case

CASES = {"report.build": Case(size=(600, 2500))}
